import type { Interaction } from "../../core/interaction.ts";
import { bytesOf, type Edit, record } from "../../core/ledger.ts";
import { LIMITS } from "../../core/limits.ts";
import { numbersOf } from "../../core/party.ts";
import { refusal } from "../../core/refusal.ts";
import type { Table } from "../../core/table.ts";
import { nameFrom } from "../../core/words.ts";
import type { Gm } from "../../rules/entries.ts";
import { stepsOf } from "../../rules/presets/favor.ts";
import { settingsFor } from "../../rules/rules.ts";
import type { Character } from "../../store/characters.ts";
import { addCampaign, campaignCalled, requireFreePlace, requireRoom } from "../campaigns/campaigns.ts";
import { hundredthsOf } from "../characters/characters.ts";
import type { Archive } from "./export.ts";

const BALANCES = ["steps", "points", "spare", "cp"] as const;

export function requireImporter(interaction: Interaction): void {
  requireRoom(interaction);
  requireFreePlace(interaction, "channel");
}

/** Keeps a checked export until Confirm. */
export function holdArchive({ store, place, actor, id, now }: Interaction, archive: Archive): void {
  store.prompts.holdUpload({
    serverId: place.serverId,
    userId: actor.id,
    id,
    at: now,
    archive: JSON.stringify(archive),
  });
}

/** Gives it once, so a double click imports one campaign. */
export function takeArchive({ store, place, actor }: Interaction, id: string): Archive {
  const upload = store.prompts.upload(place.serverId, actor.id);
  if (upload?.id !== id)
    throw refusal`That import is already answered, or has expired. \`/campaign import\` starts another.`;
  store.prompts.dropUpload(place.serverId, actor.id);
  return JSON.parse(upload.archive) as Archive;
}

export function freeName(interaction: Interaction, name: string): string {
  let free = name;
  for (let copy = 2; campaignCalled(interaction, free); copy++)
    free = `${[...name]
      .slice(0, LIMITS.name - 3)
      .join("")
      .trim()} ${copy}`;
  return free;
}

/** The importer joins the list. Roles mean nothing on another server. */
export function importedGms({ actor, place }: Interaction, { campaign }: Archive): Gm[] {
  const gms = campaign.gms.filter(({ kind }) => kind === "user" || campaign.serverId === place.serverId);
  if (gms.some(({ kind, id }) => kind === "user" && id === actor.id)) return gms;
  return [...gms.slice(0, LIMITS.gms - 1), { kind: "user", id: actor.id, name: nameFrom(actor.name) }];
}

export function importCampaign(interaction: Interaction, archive: Archive): Table {
  const { store } = interaction;
  requireImporter(interaction);
  const table = addCampaign(interaction, freeName(interaction, archive.campaign.name), settingsFor(true));
  const { campaign } = table;
  const campaignId = campaign.id;
  const { favor, pointsOn, pointsSystem, keepD4, lastActAt } = archive.campaign;
  Object.assign(campaign, { favor, pointsOn, pointsSystem, keepD4, gms: importedGms(interaction, archive) });
  campaign.lastActAt = Date.parse(lastActAt);
  store.campaigns.tie(campaign, interaction.place.channelId);

  for (const session of archive.sessions) {
    const endedAt = session.endedAt === null ? null : Date.parse(session.endedAt);
    store.sessions.add({
      ...session,
      campaignId,
      openedAt: Date.parse(session.openedAt),
      endedAt,
      lastEntry: null,
      channelId: interaction.place.channelId,
      played: true,
      lastActAt: campaign.lastActAt,
      joined: [],
    });
    campaign.lastSession = session.number;
  }
  for (const entry of archive.history) {
    // Spelled out, since a spread is slow and a whole history goes in at once.
    const { number, session, channelId, actorId, actorName, deed: action, changes, undoes } = entry;
    const at = Date.parse(entry.at);
    store.ledger.append({
      campaignId,
      number,
      interactionId: null,
      part: 0,
      at,
      session,
      channelId,
      actorId,
      actorName,
      action,
      changes,
      undoes,
    });
    campaign.lastEntry = number;
    campaign.historyBytes += bytesOf({ actorName, action, changes });
  }
  store.campaigns.save(campaign);
  addCharacters(table, archive);
  return table;
}

/** Where the history doesn't lead to a balance, because it was left out or the file was edited, one entry makes it up. */
function addCharacters(table: Table, { characters, history }: Archive): void {
  const { store, campaign } = table;
  const reached = new Map(history.flatMap(({ changes }) => changes.map((c) => [`${c.character} ${c.field}`, c.after])));
  const edits: Edit[] = [];
  for (const { favorDie, characterPoints, macros, ...sheet } of characters) {
    const held = {
      steps: stepsOf(favorDie),
      points: sheet.points,
      spare: sheet.spare,
      cp: hundredthsOf(characterPoints),
    };
    const [steps = 0, points = 0, spare = 0, cp = 0] = BALANCES.map((field) =>
      Number(reached.get(`${sheet.number} ${field}`) ?? 0),
    );
    const character: Character = {
      ...sheet,
      cp,
      balances: { steps, points, spare },
      autoNamed: false,
      session: null,
      campaignId: campaign.id,
    };
    store.characters.add(character);
    for (const macro of macros)
      store.macros.add({ ...macro, campaignId: campaign.id, character: sheet.number, imported: false });
    if (BALANCES.some((field) => ({ steps, points, spare, cp })[field] !== held[field])) edits.push([character, held]);
  }
  if (edits.length > 0) record(table, { kind: "carry", characters: numbersOf(edits.map(([c]) => c)) }, edits);
}

/** Only the party and the rules, for a campaign whose history is full. */
export function withoutHistory(archive: Archive): Archive {
  return { ...archive, sessions: [], history: [] };
}
