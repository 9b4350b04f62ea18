import type { Job } from "../../core/job.ts";
import type { Message } from "../../core/message.ts";
import { lineUp } from "../../core/party.ts";
import { writeSpreadsheet } from "../../core/spreadsheet.ts";
import { type Table, tableOf } from "../../core/table.ts";
import { bold, counted, mention } from "../../core/text.ts";
import { converts, isPooled } from "../../rules/currency.ts";
import { rulesOf } from "../../rules/rules.ts";
import { headingOf, writeBalance } from "./columns.ts";

function partyMessage(table: Table): Message {
  const { campaign } = table;
  const { currencies: all, points } = rulesOf(campaign);
  const currencies = all.filter((currency) => !isPooled(currency));
  // Each player's current character comes first, which an import then makes their current one.
  const characters = lineUp(table);
  const hasCp =
    converts(points) ||
    campaign.levels.length > 0 ||
    characters.some(({ cp, levelGap }) => cp > 0 || levelGap !== null);
  const header = [
    ...["player", "player name", "character"],
    ...currencies.map((currency) => headingOf(currency, all)),
    ...(hasCp ? ["cp", "level gap"] : []),
    "status",
  ];
  const rows = characters.map(({ userId, playerName, name, balances, cp, levelGap, status }) => [
    // A spreadsheet would round a bare id, and leaves a mention alone.
    ...[mention(userId), playerName, name],
    ...currencies.map((currency) => writeBalance(currency, balances[currency.balance] ?? 0)),
    ...(hasCp ? [cp / 100, levelGap ?? ""] : []),
    status,
  ]);
  return {
    private: true,
    text: `📋 ${counted(rows.length, "character")} of ${bold(campaign.name)}. Edit the file in a spreadsheet, and \`/party import\` reads it back.`,
    files: [{ name: "party.csv", data: Buffer.from(writeSpreadsheet([header, ...rows])) }],
  };
}

/** The input is the campaign's id. */
export const exportPartyJob: Job<string, Message> = {
  name: "export party",
  run: (interaction, campaignId) => partyMessage(tableOf(interaction, campaignId)),
};
