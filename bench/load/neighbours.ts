import { setTimeout as sleep } from "node:timers/promises";
import { besideQuietServer } from "./beside.ts";
import { exportOf, importCampaign } from "./campaign.ts";
import type { Said } from "./driver.ts";
import { megabytes, round } from "./figures.ts";
import { flood } from "./play.ts";
import { favorBot, restart, SMALL } from "./set-up.ts";
import type { Subject } from "./subject.ts";
import { createTable, type Table } from "./world.ts";

const WAVES = 10;
const WAVE_EVERY_MS = 500;
const ORDINARY_PLAY = 20_000;
/** One session of 10,000 entries. */
const LONG_SESSION = { players: 5, characters: 5, sessions: 1, awards: 5000 };

const hasFiles = ({ fileNames }: Said) => fileNames.length > 0;
const isRefusal = ({ text }: Said) => /big requests.*Try again in/.test(text);

const BURSTS = [
  { name: "session recap", count: 50, options: {}, isAnswer: ({ text }: Said) => /Session 1/i.test(text) },
  { name: "odds", count: 50, options: { dice: "d20+d100000" }, isAnswer: ({ text }: Said) => /average/i.test(text) },
  { name: "privacy", count: 40, options: {}, isAnswer: hasFiles },
  { name: "campaign export", count: 60, options: {}, isAnswer: hasFiles },
];

/** Gives how many of the requests were served, once every one is served or refused. */
async function sendWaves({ driver }: Subject, { server }: Table, burst: (typeof BURSTS)[number]): Promise<number> {
  const refusals: Promise<boolean>[] = [];
  for (let wave = 0; wave < WAVES; wave++) {
    for (let sent = 0; sent < burst.count; sent++) {
      const exchange = server.gm.run(burst.name, burst.options);
      refusals.push(driver.messageFor(exchange, (said) => isRefusal(said) || burst.isAnswer(said)).then(isRefusal));
    }
    await sleep(WAVE_EVERY_MS);
  }
  return (await Promise.all(refusals)).filter((refused) => !refused).length;
}

export async function neighbours(): Promise<void> {
  let subject = await favorBot(SMALL);
  // Each burst has its own server, so that it starts with full budgets.
  const busy = BURSTS.map(() => createTable(subject.driver));
  for (const table of busy) await importCampaign(subject.driver, table, exportOf(table, LONG_SESSION));
  subject = await restart(subject);
  await flood(subject, ORDINARY_PLAY);
  const ordinary = megabytes((await subject.usage()).rss);

  const rows: Record<string, object> = { "no burst": await besideQuietServer(subject, () => sleep(2000)) };
  for (const [index, burst] of BURSTS.entries()) {
    let served = 0;
    const felt = await besideQuietServer(subject, async () => {
      served = await sendWaves(subject, busy[index], burst);
    });
    const sent = burst.count * WAVES;
    rows[`/${burst.name}`] = { ...felt, "× ordinary": round(felt["peak MB"] / ordinary), sent, served };
  }
  console.log(`One member's bursts beside a quiet server, in ms. Ordinary play takes ${ordinary} MB.`);
  console.table(rows);
  await subject.stop();
}
