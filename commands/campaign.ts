import { type Command, command, type Option, say } from "../src/bot/command.ts";
import { isGm } from "../src/core/permissions.ts";
import { findTable } from "../src/core/table.ts";
import {
  createCampaign,
  gmTable,
  tableCalled,
  tablePlaying,
  tieCampaign,
} from "../src/features/campaigns/campaigns.ts";
import { carriedOver, changeRules, NO_POINTS, systemNamed } from "../src/features/campaigns/changing-rules.ts";
import { changeGms, gmFrom } from "../src/features/campaigns/gms.ts";
import {
  carryOverQuestion,
  createdMessage,
  gmMessage,
  rulesChangedMessage,
  rulesMessage,
  SCOPES,
  tiedMessage,
} from "../src/features/campaigns/views.ts";
import { setReminders, setSessionMode } from "../src/features/sessions/starting.ts";
import { firstGameText } from "../src/features/sessions/views.ts";
import { SESSION_MODES } from "../src/rules/entries.ts";
import { GAMES } from "../src/rules/outcomes.ts";
import { SYSTEMS } from "../src/rules/presets/index.ts";
import { rulesOf, type Settings, settingsFor } from "../src/rules/rules.ts";
import { choiceOption, chosen, LABEL_ROOM, matchingTyped, nameOption, suggestNames } from "./options.ts";

const FAVOR_DIE: Option<"boolean"> = { type: "boolean", description: "Whether to play the Favor Die" };

const POINTS: Option<"text"> = {
  type: "text",
  description: "Which points to play with, or off",
  max: LABEL_ROOM,
  suggest: (_, { typed }) =>
    matchingTyped(
      [...SYSTEMS, NO_POINTS].map(({ id, name }) => ({ label: name, value: id })),
      typed,
    ),
};

/** Whoever names a points system and not the Favor Die wants just those points. */
function openingSettings(favor: boolean | undefined, points: string | undefined): Settings {
  const system = points === undefined ? undefined : systemNamed(points);
  return settingsFor(favor ?? !system, system);
}

export const campaignCreate: Command = command({
  name: "campaign create",
  description: "Start a campaign in this channel",
  options: { name: nameOption("What it's called"), favor: FAVOR_DIE, points: POINTS },
  run(context, { name, favor, points }) {
    const [{ campaign }, displaced] = createCampaign(context, name, openingSettings(favor, points));
    return say(createdMessage(campaign, displaced));
  },
});

export const campaignRules: Command = command({
  name: "campaign rules",
  description: "See the rules in play or, for a GM, change them",
  gm: "change the rules",
  alsoFor: "looking",
  options: {
    favor: FAVOR_DIE,
    points: POINTS,
    "keep-d4": { type: "boolean", description: "Whether a giver must keep their last d4" },
    game: choiceOption("Whose rules decide hits and criticals", GAMES),
    sessions: choiceOption("One session for everyone, or a game in each channel", SESSION_MODES),
    reminders: { type: "boolean", description: "Whether I remind you of a session left open" },
  },
  run(context, { favor, points, "keep-d4": keepD4, game, sessions, reminders }) {
    if ((favor ?? points ?? keepD4 ?? game ?? sessions ?? reminders) === undefined)
      return say(rulesMessage(gmTable(context).campaign));
    const found = findTable(context);
    const before = found && { ...found.campaign };
    const opening = () => ({
      ...openingSettings(favor, points),
      keepD4: keepD4 ?? false,
      game: chosen(GAMES, game) ?? null,
    });
    const table = tablePlaying(context, opening);
    const { campaign } = table;
    if (before && (favor ?? points ?? keepD4 ?? game) !== undefined) {
      const system = points === undefined ? rulesOf(campaign).points : systemNamed(points);
      const carried = carriedOver(table, system);
      if (system && carried.length > 0) context.ask(carryOverQuestion(system, carried));
      const settings = {
        favor: favor ?? campaign.favor,
        pointsOn: system !== undefined,
        pointsSystem: system?.id ?? campaign.pointsSystem,
        keepD4: keepD4 ?? campaign.keepD4,
        game: chosen(GAMES, game) ?? campaign.game,
      };
      changeRules(table, settings, carried);
    }
    const first = setSessionMode(table, chosen(SESSION_MODES, sessions) ?? campaign.sessionMode);
    if (reminders !== undefined) setReminders(table, reminders);
    return say(rulesChangedMessage(campaign, before, first && firstGameText(first)));
  },
});

export const campaignGm: Command = command({
  name: "campaign gm",
  description: "Add or remove a GM",
  gm: "change its GMs",
  alsoFor: "managers",
  options: {
    who: { type: "mention", description: "A person or a role", required: true },
    remove: { type: "boolean", description: "Take them off the list" },
  },
  run(context, { who, remove = false }) {
    const table = gmTable(context);
    const gm = gmFrom(who);
    changeGms(table, gm, remove);
    return say(gmMessage(table.campaign, gm, remove));
  },
});

export const campaignUse: Command = command({
  name: "campaign use",
  description: "Play one of your campaigns here",
  gm: "choose where it's played",
  options: {
    name: {
      ...nameOption("Which campaign"),
      suggest(interaction, { typed }) {
        const theirs = interaction.store.campaigns
          .onServer(interaction.place.serverId)
          .filter((campaign) => isGm(interaction, campaign));
        return suggestNames(
          theirs.map(({ name }) => name),
          typed,
        );
      },
    },
    scope: choiceOption("Where, if wider than this channel. Parent is the forum or channel above", SCOPES),
  },
  campaignOf: (interaction, { name }) => tableCalled(interaction, name),
  run(context, { name, scope: typed }) {
    const table = tableCalled(context, name);
    const scope = chosen(SCOPES, typed) ?? "channel";
    return say(tiedMessage(table.campaign, scope, context.place, tieCampaign(table, scope)));
  },
});
