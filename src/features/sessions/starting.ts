import { type Edit, record } from "../../core/ledger.ts";
import { charactersOf, everyone, isInPlay, numbersOf, rosterOf } from "../../core/party.ts";
import { addToRoster, beginSession, grantStartingAmounts } from "../../core/play.ts";
import { playedBy, requireInPlay } from "../../core/players.ts";
import { type Asker, askForCharacter } from "../../core/question.ts";
import { refusal } from "../../core/refusal.ts";
import { openSession, playsByChannel, type Table, useSession } from "../../core/table.ts";
import { heldOf } from "../../rules/balances.ts";
import type { Balances } from "../../rules/currency.ts";
import { type SessionMode, stands } from "../../rules/entries.ts";
import { rulesOf } from "../../rules/rules.ts";
import { startingAmount } from "../../rules/sessions.ts";
import type { Character } from "../../store/characters.ts";
import type { Session } from "../../store/sessions.ts";
import { editCharacter } from "../characters/characters.ts";
import { whoPlaysQuestion } from "./views.ts";

/** The open session that `/session start` must ask about: any but one that opened by itself and has seen no spend. */
export function sessionUnderWay(table: Table): Session | undefined {
  const session = openSession(table);
  if (!session?.selfOpened) return session;
  return table.store.ledger.ofSession(session, ["spend"]).some(stands) ? session : undefined;
}

/** Opens the next session, or takes up the open one with no second starting point. */
export function startSession(table: Table, title: string | undefined): Session {
  const session = openSession(table);
  if (!session) return beginSession(table, title, false);
  if (session.selfOpened && !playsByChannel(table)) session.channelId = table.place.channelId;
  Object.assign(session, { title: title ?? session.title, selfOpened: false, lastActAt: table.now });
  table.store.sessions.save(session);
  table.campaign.lastActAt = table.now;
  table.store.campaigns.saveProgress(table.campaign);
  table.changed.add(table.campaign);
  return session;
}

export function startSecondGame(table: Table, title: string | undefined): Session {
  setSessionMode(table, "by-channel");
  return beginSession(table, title, false);
}

/** The roster becomes those who have taken part, and everyone else's starting amounts lapse. */
function splitTable(table: Table, session: Session): { edits: Edit[]; lapsed: number[] } {
  const entries = table.store.ledger.ofSession(session).filter(stands);
  const tookPart = new Set([
    ...session.joined,
    ...entries.flatMap(({ action }) => (action.kind === "award" || action.kind === "spend" ? action.characters : [])),
  ]);
  const starting = rulesOf(table.campaign).currencies.filter(({ start }) => start);
  const withoutStart = ({ number, balances }: Character): Balances =>
    Object.fromEntries(
      starting.map((currency) => [
        currency.balance,
        Math.max(0, heldOf(currency, balances) - startingAmount(currency, number, entries)),
      ]),
    );
  const all = everyone(table);
  return {
    edits: all.map((character) => [
      character,
      tookPart.has(character.number) ? { session: session.number } : withoutStart(character),
    ]),
    lapsed: starting.length > 0 ? numbersOf(all).filter((number) => !tookPart.has(number)) : [],
  };
}

export function setSessionMode(table: Table, sessions: SessionMode): void {
  const { store, campaign } = table;
  if (campaign.sessionMode === sessions) return;
  const [session, second] = store.sessions.open(campaign.id);
  if (session && second) {
    throw refusal`Sessions ${session.number} and ${second.number} are both open, and a shared table has one. End one with \`/session end\` first.`;
  }
  const leaving = session
    ? rosterOf(table, session.number).map((character): Edit => [character, { session: null }])
    : [];
  const { edits, lapsed } =
    session && sessions === "by-channel" ? splitTable(table, session) : { edits: leaving, lapsed: [] };
  useSession(table, session);
  record(table, { kind: "mode", sessions, lapsed, characters: [] }, edits);
  campaign.sessionMode = sessions;
  store.campaigns.save(campaign);
  // Which session is open here depends on the mode, so it is looked up afresh.
  table.loaded.session = undefined;
  grantStartingAmounts(table);
}

function whoPlays(asker: Asker, table: Table, session: Session): Character {
  const theirs = charactersOf(table, table.actor.id).filter(isInPlay);
  const seated = theirs.find((character) => character.session === session.number);
  const free = theirs.filter((character) => character.session === null);
  if (!seated && free.length > 1) return askForCharacter(asker, free, whoPlaysQuestion(free));
  return seated ?? free[0] ?? playedBy(table);
}

/** "I'm playing": a newcomer gets a character, one who was away is back, and a game by channel gains a player. */
export function join(asker: Asker, table: Table, name?: string): { character: Character; isNews: boolean } {
  const session = openSession(table);
  const character =
    session && playsByChannel(table) && name === undefined ? whoPlays(asker, table, session) : playedBy(table, name);
  requireInPlay(character);
  if (character.status === "away") editCharacter(table, character, { status: "active" });
  addToRoster(table, [character]);
  if (session && !playsByChannel(table) && !session.joined.includes(character.number)) {
    session.joined.push(character.number);
    table.store.sessions.save(session);
  }
  return { character, isNews: table.written.length > 0 };
}

export function setReminders(table: Table, on: boolean): void {
  table.campaign.remindersOff = !on;
  table.store.campaigns.save(table.campaign);
}
