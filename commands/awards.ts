import { type Command, type Context, command, type Option, say } from "../src/bot/command.ts";
import type { Reply } from "../src/bot/reply.ts";
import type { Post } from "../src/bot/request.ts";
import { allCalled } from "../src/core/naming.ts";
import { currentCharacter, isInPlay, lineUp, present } from "../src/core/party.ts";
import type { Person } from "../src/core/people.ts";
import { characterOf } from "../src/core/players.ts";
import { askForCharacter } from "../src/core/question.ts";
import { refusal } from "../src/core/refusal.ts";
import type { Table } from "../src/core/table.ts";
import { gmTable, tablePlaying } from "../src/features/campaigns/campaigns.ts";
import { awardMessage, setMessage, whosePostQuestion } from "../src/features/currencies/award-views.ts";
import { type AwardDetails, award, setBalance } from "../src/features/currencies/awards.ts";
import { askWhichCurrency, currencyMeant, requireFavor } from "../src/features/currencies/choosing.ts";
import { invitation } from "../src/features/party/views.ts";
import { type Currency, isPooled, MAX_POINTS } from "../src/rules/currency.ts";
import { DIE_NAMES } from "../src/rules/presets/favor.ts";
import { inspiration } from "../src/rules/presets/inspiration.ts";
import { rulesOf, settingsFor } from "../src/rules/rules.ts";
import type { Character } from "../src/store/characters.ts";
import { choiceOption, playerOption, REASON, THEIR_CHARACTER, WHICH_CURRENCY } from "./options.ts";

const POINTS: Option<"integer"> = {
  type: "integer",
  description: "How many points, if more than 1",
  min: 1,
  max: MAX_POINTS,
};

function awardAll(table: Table, currency: Currency, details: AwardDetails): Reply {
  // A refusal would take the new campaign back with it.
  if (table.notes.some(({ kind }) => kind === "founded")) return say(invitation(table.campaign));
  return say(awardMessage(award(table, currency, isPooled(currency) ? [] : present(table), details)));
}

/** An award to a pool makes nobody a character, since the player named may well be the GM. */
function earners(table: Table, currency: Currency, player: Person, name: string | undefined): Character[] {
  if (!isPooled(currency) || name !== undefined) return [characterOf(table, player, name)];
  const earner = currency.holder === "party" && currentCharacter(table, player.id);
  return earner ? [earner] : [];
}

export const favorAward: Command = command({
  name: "favor award",
  description: "Grow a player's Favor Die by one step",
  gm: "give awards",
  featured: ({ favor }) => favor,
  options: { player: playerOption("Who earned it"), reason: REASON, character: THEIR_CHARACTER },
  run(context, { player, reason, character }) {
    const table = tablePlaying(context, () => settingsFor(true));
    return say(awardMessage(award(table, requireFavor(table), [characterOf(table, player, character)], { reason })));
  },
});

export const favorAwardAll: Command = command({
  name: "favor award-all",
  description: "Grow the Favor Die of everyone at the table",
  gm: "give awards",
  options: { reason: REASON },
  run(context, { reason }) {
    const table = gmTable(context, ({ favor }) => favor);
    return awardAll(table, requireFavor(table), { reason });
  },
});

export const favorSet: Command = command({
  name: "favor set",
  description: "Set a player's Favor Die, as when you move a campaign in",
  gm: "set a balance",
  options: {
    player: playerOption("Whose die"),
    die: { ...choiceOption("The die that they hold", DIE_NAMES), required: true },
    character: THEIR_CHARACTER,
  },
  run(context, { player, die, character }) {
    const table = gmTable(context, ({ favor }) => favor);
    const favor = requireFavor(table);
    const moved = setBalance(table, favor, characterOf(table, player, character), DIE_NAMES.indexOf(die));
    return say(setMessage(favor, moved, context.actor.name));
  },
});

export const inspireAward: Command = command({
  name: "inspire award",
  description: "Give a player inspiration",
  gm: "give awards",
  featured: ({ favor, currencies }) => currencies.length > Number(favor),
  options: {
    player: playerOption("Who earned it"),
    reason: REASON,
    points: POINTS,
    character: THEIR_CHARACTER,
    currency: WHICH_CURRENCY,
  },
  run(context, { player, reason, points: amount, character, currency: typed }) {
    const table = tablePlaying(context, () => settingsFor(false, inspiration));
    const currency = currencyMeant(context, table, typed);
    return say(awardMessage(award(table, currency, earners(table, currency, player, character), { reason, amount })));
  },
});

export const inspireAwardAll: Command = command({
  name: "inspire award-all",
  description: "Give everyone at the table inspiration",
  gm: "give awards",
  options: { reason: REASON, points: POINTS, currency: WHICH_CURRENCY },
  run(context, { reason, points: amount, currency }) {
    const table = gmTable(context);
    return awardAll(table, currencyMeant(context, table, currency), { reason, amount });
  },
});

export const inspireSet: Command = command({
  name: "inspire set",
  description: "Set a player's points, as when you move a campaign in",
  gm: "set a balance",
  options: {
    player: playerOption("Whose points"),
    points: { type: "integer", description: "How many they hold", required: true, min: 0, max: MAX_POINTS },
    character: THEIR_CHARACTER,
    currency: WHICH_CURRENCY,
  },
  run(context, { player, points, character, currency: typed }) {
    const table = gmTable(context, (rules) => rules.points);
    const currency = currencyMeant(context, table, typed, (each) => !isPooled(each));
    return say(
      setMessage(
        currency,
        setBalance(table, currency, characterOf(table, player, character), points),
        context.actor.name,
      ),
    );
  },
});

function authorOf(context: Context, table: Table, { author, proxied }: Post): Character {
  if (!proxied) return characterOf(table, author);
  const matches = allCalled(table, author.name).filter(isInPlay);
  if (matches.length === 1) return matches[0] as Character;
  const among = matches.length > 0 ? matches : lineUp(table).filter(isInPlay);
  if (among.length === 0)
    throw refusal`Nobody here is called ${author.name}. Their player can add them with \`/character create\`.`;
  return askForCharacter(context, among, whosePostQuestion(author.name, among));
}

export const awardPost: Command = command({
  name: "Award inspiration",
  description: "Award a post's author, from the post's Apps menu",
  gm: "give awards",
  options: { post: { type: "post", description: "The post that earned it", required: true } },
  run(context, { post }) {
    const table = gmTable(context);
    const author = authorOf(context, table, post);
    const earnable = rulesOf(table.campaign).currencies.filter(({ holder }) => holder !== "gm");
    const currency =
      earnable.length > 1
        ? askWhichCurrency(context, table, earnable, "which prize", "Which did they earn?")
        : (earnable[0] ?? currencyMeant(context, table, undefined));
    const link = [context.place.serverId, context.place.channelId, post.id].join("/");
    return say(awardMessage(award(table, currency, [author], { post: link })));
  },
});
