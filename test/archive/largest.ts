import { LIMITS } from "../../src/core/limits.ts";
import { bytesOf, MAX_HISTORY_BYTES } from "../../src/game/record.ts";
import { MAX_STEPS } from "../../src/rules/presets/favor.ts";
import { type Game, newId } from "../support/game.ts";

/** The ways to fill a history: each makes a different part of the export as large as it can be. */
export const FILLINGS = {
  "the most entries": ({ wren }: Game) => wren.run("character create", { name: "Last" }),
  "the most changes": ({ gm }: Game) => gm.run("inspire award-all"),
  "the longest lists": async ({ gm }: Game) => {
    // Once every die is a d12, an award names the whole party and changes nobody.
    for (let award = 0; award <= MAX_STEPS; award++) await gm.run("favor award-all");
  },
  "the longest reasons": ({ gm, wren }: Game) =>
    gm.run("inspire award", { player: wren, reason: ",".repeat(LIMITS.reason) }),
};

const wide = (start: string | number, length: number) => `${start}`.padEnd(length, "龍");

/** Every limit reached, with one entry repeated to fill the history. Written to the store, since playing it takes minutes. */
export async function fillCampaign(game: Game, filling: keyof typeof FILLINGS) {
  const { store } = game;
  await game.gm.run("campaign create", { name: "Kyrell", favor: true, points: "inspiration" });
  await game.wren.run("character create", { name: wide(1, LIMITS.name) });
  const [first] = game.characters();
  const { campaignId } = first;
  store.write(() => {
    for (let number = 2; number < LIMITS.characters; number++) {
      const name = wide(number, LIMITS.name);
      store.characters.add({ ...first, number, userId: newId(), name, playerName: name });
    }
    for (let character = 1; character < LIMITS.characters; character++) {
      for (let i = 0; i < LIMITS.macros; i++) {
        const dice = `${"1d6+".repeat(LIMITS.macroDice / 4 - 1)}1d20`;
        store.macros.add({ campaignId, character, name: wide(`m${i}`, LIMITS.name), dice });
      }
    }
    const past = { campaignId, title: wide("", LIMITS.title), selfOpened: false, reminded: false, firstEntry: 1 };
    for (let number = 1; number < LIMITS.sessions; number++) {
      store.sessions.add({ ...past, number, openedAt: game.now, endedAt: game.now });
    }
    store.campaigns.save({ ...campaignOf(game), sessionsEnded: LIMITS.sessions - 1 });
  });
  await game.gm.run("session start");
  await FILLINGS[filling](game);

  const campaign = campaignOf(game);
  const entry = { ...game.entries()[campaign.lastEntry - 1], interactionId: null, actorName: "W" };
  store.write(() => {
    while (campaign.historyBytes + bytesOf(entry) <= MAX_HISTORY_BYTES) {
      store.ledger.append({ ...entry, number: ++campaign.lastEntry });
      campaign.historyBytes += bytesOf(entry);
    }
    store.campaigns.save(campaign);
  });
}

function campaignOf(game: Game) {
  const campaign = game.campaign();
  if (!campaign) throw new Error("The campaign was not created");
  return campaign;
}
