import { type Command, command, type Option, say } from "../src/bot/command.ts";
import { LIMITS } from "../src/core/limits.ts";
import { characterOf, createCharacter, editCharacter, playedBy, switchTo } from "../src/game/characters.ts";
import { actingGm, named } from "../src/game/naming.ts";
import { tableHere } from "../src/game/table.ts";
import { STATUSES } from "../src/store/records.ts";
import { characterMessage, editMessage } from "../src/views/party.ts";
import { characterOption, nameOption, THEIR_CHARACTER } from "./common/options.ts";

const LEVEL_GAP: Option<"integer"> = {
  type: "integer",
  description: "The CP between their level and the next",
  min: 1,
  max: LIMITS.levelGap,
};

const FOR_PLAYER: Option<"user"> = { type: "user", description: "GM: whose character" };

export const characterCreate: Command = command({
  name: "character create",
  description: "Make a character and start playing them",
  options: { name: nameOption("Their name"), player: FOR_PLAYER, "level-gap": LEVEL_GAP },
  run(context, { name, player = context.actor, "level-gap": levelGap }) {
    const table = tableHere(context);
    return say(characterMessage(table, createCharacter(table, player, name, levelGap), "joins the party"));
  },
});

export const characterUse: Command = command({
  name: "character use",
  description: "Switch to another of your characters",
  options: { name: { ...characterOption("Who to play"), required: true } },
  run(context, { name }) {
    const table = tableHere(context);
    const character = named(table, name);
    switchTo(table, character);
    return say(characterMessage(table, character, "steps up"));
  },
});

export const characterEdit: Command = command({
  name: "character edit",
  description: "Change a character's name, level gap, CP or status",
  options: {
    player: FOR_PLAYER,
    character: THEIR_CHARACTER,
    name: { ...nameOption("A new name"), required: false },
    "level-gap": LEVEL_GAP,
    cp: { type: "number", description: "GM: their character points", min: 0, max: LIMITS.cp },
    status: {
      type: "text",
      description: "Away and retired characters get no starting point or group awards",
      choices: STATUSES.map((status) => ({ value: status, label: status })),
    },
  },
  run(context, { player, character: which, name, "level-gap": levelGap, cp, status }) {
    const table = tableHere(context);
    const character = player ? characterOf(table, player, which) : playedBy(table, which);
    const entry = editCharacter(table, character, {
      name,
      levelGap,
      cp,
      status: STATUSES.find((each) => each === status),
    });
    return say(editMessage(character, entry, actingGm(table, character)));
  },
});
