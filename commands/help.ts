import { type Command, command, say } from "../src/bot/command.ts";
import { isAppsCommand } from "../src/bot/declaration.ts";
import { isGm } from "../src/core/permissions.ts";
import { pickByName } from "../src/core/picking.ts";
import { refusal } from "../src/core/refusal.ts";
import { findTable } from "../src/core/table.ts";
import { type Listed, overviewMessage, personalMessage, TOPICS, topicMessage } from "../src/features/help/views.ts";
import { FAVOR_ONLY, rulesOf } from "../src/rules/rules.ts";
import { LABEL_ROOM, matchingTyped } from "./options.ts";

function listed(each: Command): Listed {
  return {
    typed: isAppsCommand(each) ? `Apps → **${each.name}**` : `\`/${each.name}\``,
    description: each.description,
    gm: each.gm !== undefined,
  };
}

export const help: Command = command({
  name: "help",
  anywhere: true,
  description: "The rules in play here, and what you can do",
  reads: true,
  options: {
    topic: {
      type: "text",
      description: "More about one thing",
      max: LABEL_ROOM,
      suggest: (_, { typed }) =>
        matchingTyped(
          TOPICS.map(({ id, name }) => ({ label: name, value: id })),
          typed,
        ),
    },
  },
  run(context, { topic: typed }) {
    const { commands } = context;
    const campaign = findTable(context)?.campaign;
    const rules = campaign ? rulesOf(campaign) : FAVOR_ONLY;
    if (typed === undefined && context.place.personal)
      return say(personalMessage(commands.filter(({ anywhere }) => anywhere).map(listed)));
    if (typed === undefined) {
      const runsIt = !campaign || isGm(context, campaign);
      const featured = commands.filter(({ featured, gm }) => featured?.(rules) && (runsIt || !gm));
      return say(overviewMessage(campaign, featured.map(listed)));
    }
    const groupOf = (name: string) => name.replace(/^\//, "").split(" ")[0]?.toLowerCase() ?? "";
    const topic = pickByName(TOPICS, typed) ?? TOPICS.find(({ groups }) => groups.includes(groupOf(typed)));
    if (!topic) throw refusal`I have no help on “${typed}”. Pick from: ${TOPICS.map(({ id }) => id).join(", ")}.`;
    // The last topic takes whatever no other claims, so that a new command is never missing.
    const topicOf = ({ name }: Command) => TOPICS.find(({ groups }) => groups.includes(groupOf(name))) ?? TOPICS.at(-1);
    return say(topicMessage(topic, rules, commands.filter((each) => topicOf(each) === topic).map(listed)));
  },
});
