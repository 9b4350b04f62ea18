import { besideQuietServer, type Disturbance } from "./beside.ts";
import { type CampaignSize, exportOf, importCampaign, press } from "./campaign.ts";
import type { Said } from "./driver.ts";
import { megabytes, quantile, round } from "./figures.ts";
import { EVERYDAY, flood, take } from "./play.ts";
import { favorBot, restart } from "./set-up.ts";
import type { Subject } from "./subject.ts";
import { createTable, type Table } from "./world.ts";

const SERVERS = 64;
const WARM_UP = 600;
const SAMPLES = 500;
const SIZES: Record<string, CampaignSize> = {
  tenth: { players: 15, characters: 100, sessions: 520, awards: 10 },
  full: { players: 150, characters: 1000, sessions: 5200, awards: 10 },
};

const hasFiles = ({ fileNames }: Said) => fileNames.length > 0;

/** The two campaigns alternate, so that whatever else the machine does falls on both. The first tenth warms up. */
async function compareEveryday(subject: Subject, old: Table): Promise<Record<string, object>> {
  const tables = [subject.tables[1], old];
  const times = EVERYDAY.map(() => tables.map((): number[] => []));
  for (let sample = -SAMPLES / 10; sample < SAMPLES; sample++) {
    for (const [age, table] of tables.entries()) {
      for (const [index, step] of EVERYDAY.entries()) {
        const ms = await take(subject, step, table, Math.abs(sample) % 4);
        if (sample >= 0) times[index][age].push(ms);
      }
    }
  }
  const rows = EVERYDAY.map(({ name }, index) => {
    const [[p50New, p50Long], [p99New, p99Long]] = [0.5, 0.99].map((share) =>
      times[index].map((samples) => round(quantile(samples, share))),
    );
    const row = { "p50 new": p50New, "p50 long": p50Long, "p99 new": p99New, "p99 long": p99Long };
    return [name, { ...row, "p99 ratio": round(p99Long / p99New) }];
  });
  return Object.fromEntries(rows);
}

/** The final export comes once every row has gone. */
async function deleteCampaign({ driver }: Subject, { server: { gm } }: Table): Promise<void> {
  const question = await driver.messageFor(gm.run("campaign delete"), ({ rows }) => rows.length > 0);
  await driver.messageFor(press(gm, question, "Confirm"), hasFiles);
}

async function measure(label: string, size: CampaignSize): Promise<Record<string, Disturbance>> {
  let subject = await favorBot(SERVERS);
  const { driver } = subject;
  const table = createTable(driver);
  const { gm } = table.server;
  const file = exportOf(table, size);
  const rows: Record<string, Disturbance> = {};
  async function inNewProcess(name: string, work: () => Promise<unknown>): Promise<void> {
    subject = await restart(subject);
    await flood(subject, WARM_UP);
    rows[name] = await besideQuietServer(subject, work);
  }

  let exported: Said | undefined;
  await inNewProcess("import", () => importCampaign(driver, table, file));
  await inNewProcess("export", async () => {
    exported = await driver.messageFor(gm.run("campaign export"), hasFiles);
  });
  await inNewProcess("recap", () => driver.messageFor(gm.run("session recap"), ({ text }) => /Session \d/i.test(text)));
  const files = (await exported?.files())?.map(({ name, data }) => `${name} (${megabytes(data.length)} MB)`);
  const entries = size.sessions * (2 * size.awards + 2);
  console.log(`${label}: ${size.characters} characters, ${size.sessions} sessions, ${entries} entries`);
  console.log(`Imported from ${megabytes(file.data.length)} MB of JSON, and exported as ${files?.join(", ")}`);
  console.log(`Everyday latency in ms, ${SAMPLES} of each`);
  console.table(await compareEveryday(subject, table));
  await inNewProcess("delete", () => deleteCampaign(subject, table));
  await subject.stop();
  return rows;
}

export async function long(): Promise<void> {
  const [tenth, full] = [await measure("A tenth", SIZES.tenth), await measure("Five years", SIZES.full)];
  const rows = Object.keys(full).flatMap((name) => {
    const growth = (column: keyof Disturbance) => round(full[name][column] / tenth[name][column], 1);
    return [
      [`${name}, a tenth`, tenth[name]],
      [`${name}, full`, { ...full[name], "× time": growth("seconds"), "× memory": growth("peak MB") }],
    ];
  });
  console.log("Slow work on the long campaign, each in a new process, beside a quiet server (ms)");
  console.table(Object.fromEntries(rows));
}
