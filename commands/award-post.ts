import { type Command, type Context, command, say } from "../src/bot/command.ts";
import type { Post } from "../src/bot/request.ts";
import { refusal } from "../src/core/refusal.ts";
import { award, inspirationPrize, type Prize } from "../src/game/awards.ts";
import { characterOf } from "../src/game/characters.ts";
import { requireGm } from "../src/game/gms.ts";
import { matching } from "../src/game/naming.ts";
import { lineUp } from "../src/game/party.ts";
import { rulesOf, type Table } from "../src/game/table.ts";
import { FAVOR } from "../src/rules/rules.ts";
import type { Character } from "../src/store/characters.ts";
import { awardMessage, whichPrizeQuestion, whosePostQuestion } from "../src/views/awards.ts";
import { gmTable } from "./common/first-use.ts";
import { pickOne } from "./common/picking.ts";

function authorOf(context: Context, table: Table, { author, proxied }: Post): Character {
  if (!proxied) return characterOf(table, author);
  const party = lineUp(table).filter(({ status }) => status !== "retired");
  if (party.length === 0)
    throw refusal`Nobody here is called ${author.name}. Their player can add them with \`/character create\`.`;
  const [match, ...others] = matching(party, author.name);
  if (match && others.length === 0) return match;
  return pickOne(context, match ? [match, ...others] : party, (among) => whosePostQuestion(author.name, among));
}

function prizeFor(context: Context, table: Table): Prize {
  const { favor, points } = rulesOf(table.campaign);
  if (!favor || !points) return inspirationPrize(table);
  return context.ask(whichPrizeQuestion(points))[0] === FAVOR ? FAVOR : "points";
}

export const awardPost: Command = command({
  name: "Award inspiration",
  description: "Award a post's author, from the post's Apps menu",
  gm: true,
  options: { post: { type: "post", description: "The post that earned it", required: true } },
  run(context, { post }) {
    const table = gmTable(context);
    requireGm(table, "give awards");
    const author = authorOf(context, table, post);
    const link = [context.place.serverId, context.place.channelId, post.id].join("/");
    return say(awardMessage(award(table, prizeFor(context, table), [author], { post: link })));
  },
});
