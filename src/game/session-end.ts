import { refusal } from "../core/refusal.ts";
import { converts, settlePoints, type Unspent } from "../rules/points.ts";
import { FAVOR } from "../rules/rules.ts";
import type { Character } from "../store/characters.ts";
import type { Entry } from "../store/ledger.ts";
import type { Settlement } from "../store/records.ts";
import type { Session } from "../store/sessions.ts";
import { requireGm } from "./gms.ts";
import { lineUp, numbersOf, present } from "./party.ts";
import { type Edit, record } from "./record.ts";
import { openSession, standingIn, startersIn } from "./sessions.ts";
import { rulesOf, type Table } from "./table.ts";

export interface Ending {
  session: Session;
  party: { character: Character; unspent: Unspent }[];
  /** Those whose starting point would convert, unless they are marked absent. */
  starters: Character[];
}

/** Everyone at the table, and anyone else who holds something. */
export function takingPart(table: Table): Character[] {
  const here = present(table);
  const { favor, points } = rulesOf(table.campaign);
  return lineUp(table).filter(
    (c) => here.includes(c) || (favor && c.steps > 0 && c.status !== "retired") || (points && c.points + c.spare > 0),
  );
}

/** The starting point is the first to be spent. */
function holdingStartingPoint(table: Table, entries: Entry[]): Character[] {
  const spenders = entries.flatMap(({ deed }) =>
    deed.kind === "spend" && deed.ruleset !== FAVOR ? deed.characters : [],
  );
  return startersIn(table, entries).filter(({ number, points }) => points > 0 && !spenders.includes(number));
}

export function planEnd(table: Table, absent: number[] = []): Ending {
  requireGm(table, "end a session");
  const session = openSession(table);
  if (!session) throw refusal`No session is open, so there's nothing to end. \`/session recap\` shows the last one.`;
  const { points: system } = rulesOf(table.campaign);
  const starters = converts(system) ? holdingStartingPoint(table, standingIn(table, session)) : [];
  const party = takingPart(table).map((character) => {
    // Points that are turned off keep their balances.
    if (!system) return { character, unspent: { kept: character.points, lapsed: 0, converted: 0, percent: 0, cp: 0 } };
    const unearned = absent.includes(character.number) && starters.includes(character) ? system.startingPoints : 0;
    return { character, unspent: settlePoints(system, character.points, character.levelGap, unearned) };
  });
  return { session, party, starters };
}

export function endSession(table: Table, { session, party }: Ending): Session {
  const { store, campaign } = table;
  const { points: system } = rulesOf(campaign);
  const settlements = party.map(
    ({ character, unspent }): Settlement => ({ character: character.number, steps: character.steps, ...unspent }),
  );
  const edits = party.map(
    ({ character, unspent }): Edit => [
      character,
      system ? { points: unspent.kept, spare: 0, cp: character.cp + (unspent.cp ?? 0) } : {},
    ],
  );
  const characters = numbersOf(party.map(({ character }) => character));
  record(table, { kind: "end", ruleset: system?.id, party: settlements, characters }, edits);
  const ended = { ...session, endedAt: table.now };
  store.sessions.save(ended);
  campaign.sessionsEnded = session.number;
  store.campaigns.save(campaign);
  return ended;
}
