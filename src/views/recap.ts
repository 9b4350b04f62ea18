import { keyOf } from "../core/keys.ts";
import type { Message } from "../core/message.ts";
import { bold, counted, dotted, lines, names, pageButtons, paginate, plain, small } from "../core/text.ts";
import { labeller } from "../game/naming.ts";
import type { Recap } from "../game/recap.ts";
import { FAVOR } from "../rules/rules.ts";
import { fortuneChart } from "./charts/fortune.ts";
import { bonusName, deedText, nameIn, outcomeText, prizeText, reasonText } from "./entries.ts";
import { dieName, track } from "./holdings.ts";
import { sessionName } from "./party.ts";
import { unspentText } from "./sessions.ts";

const UNITS: [ms: number, name: string][] = [
  [86_400_000, "day"],
  [3_600_000, "hour"],
  [60_000, "minute"],
];

function partyLines({ party, cast, favor, system }: Recap): string[] {
  const labelOf = labeller([...cast.values()]);
  return party.flatMap((settlement) => {
    const character = cast.get(settlement.character);
    const { steps } = settlement;
    const held = dotted(favor && `${track(steps)} ${dieName(steps)}`, system && unspentText(system, settlement));
    return character ? `${bold(labelOf(character))}${favor ? "" : ":"} ${held || "nothing left"}` : [];
  });
}

function momentLines({ moments: { rescue, generous, longestHeld }, cast }: Recap): string[] {
  const name = (number: number | undefined) => plain(nameIn(cast, number));
  const outcome = rescue?.deed.kind === "spend" && rescue.deed.outcome;
  const [ms = 0, unit] = UNITS.find(([size]) => (longestHeld?.ms ?? 0) >= size) ?? [];
  return [
    outcome && `🎯 Saved by Favor: ${name(rescue.deed.characters[0])}, ${outcomeText(outcome)}`,
    generous &&
      `🤝 Most generous: ${names(generous.characters.map((number) => nameIn(cast, number)))}, with ${counted(generous.steps, "step")} passed`,
    longestHeld &&
      unit &&
      `⏳ Held longest: ${name(longestHeld.character)}'s die, ${counted(Math.floor(longestHeld.ms / ms), unit)}${longestHeld.spent ? "" : " and counting"}`,
  ].filter((line) => typeof line === "string");
}

/** Lines that say the same are told once, with a count. */
function tally(list: string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of list) counts.set(line, (counts.get(line) ?? 0) + 1);
  return [...counts].map(([line, count]) => `- ${line}${count > 1 ? ` ×${count}` : ""}`);
}

function storyLines({ entries, cast }: Recap): [earned: string[], shared: string[], spent: string[]] {
  const story: [string[], string[], string[]] = [[], [], []];
  for (const entry of entries) {
    const { deed } = entry;
    const who = names(
      deed.characters.map((number) => nameIn(cast, number)),
      3,
    );
    if (deed.kind === "award") story[0].push(dotted(`${who}: ${prizeText(deed, entry)}`, reasonText(deed)));
    if (deed.kind === "pass" || deed.kind === "give") story[1].push(deedText(cast, entry));
    if (deed.kind === "spend") {
      const die = deed.bonus === FAVOR ? ` ${dieName(Number(entry.changes[0]?.before ?? 0))}` : "";
      const on = deed.secret ? "in secret" : deed.outcome && outcomeText(deed.outcome);
      story[2].push(dotted(`${who}: ${bonusName(deed)}${die}`, on));
    }
  }
  return story;
}

/** The first page is for the table. The others are read in private. */
export function recapMessage(recap: Recap, page: number, isPrivate: boolean): Message {
  const { session, campaign } = recap;
  const over = session.endedAt !== null;
  const [earned, shared, spent] = storyLines(recap).map(tally);
  // A heading is joined to its first line, so that a page never ends on one.
  const section = (title: string, [first, ...rest]: string[] = []) =>
    first ? [`### ${title}\n${first}`, ...rest] : [];
  const pages = paginate(
    [
      ...section(over && recap.favor ? "For next time" : "The party", partyLines(recap)),
      ...section("Moments", momentLines(recap)),
      ...section("Earned", earned),
      ...section("Shared", shared),
      ...section("Spent", spent),
    ],
    1400,
  );
  const at = Math.min(page, pages.length - 1);
  const chart = isPrivate ? undefined : fortuneChart(recap);
  return {
    private: isPrivate,
    text: lines(
      `🏁 **${sessionName(session)}** ${over ? "is a wrap" : "so far"}`,
      ...(pages[at] ?? []),
      pages.length > 1 && small(`Page ${at + 1} of ${pages.length}`),
    ),
    buttons: pageButtons(at, pages.length, (to) =>
      keyOf("recap", campaign.id, session.number, to, isPrivate ? "turn" : "open"),
    ),
    pictures: chart ? [chart] : [],
  };
}
