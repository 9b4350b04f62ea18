import { readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { listBackups } from "../../src/host/backups.ts";
import { DatabaseGuard } from "../../src/host/database-guard.ts";
import { readSettings } from "../../src/host/settings.ts";
import { eventually } from "../discord/waiting.ts";
import { addCampaign, dump, tempFolder, tempStore } from "./fixtures.ts";

async function guarded(path = join(tempFolder(), "bot.sqlite")) {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const settings = readSettings({ DATABASE_PATH: path });
  const store = await tempStore(path);
  const reports: string[] = [];
  const guard = new DatabaseGuard(store, settings, (message) => reports.push(message));
  addCampaign(store, "1", { entries: 300 });
  return { path, settings, store, guard, reports, held: dump(store) };
}

test.each([
  ["the file is deleted", (path) => rmSync(path), /was deleted.*back in place/],
  ["the file is moved away", (path) => renameSync(path, `${path}.moved`), /or moved.*back in place/],
  ["the log is deleted", (path) => rmSync(`${path}-wal`), /lost its -wal.*favor-bot restore/],
  ["the log's index is deleted", (path) => rmSync(`${path}-shm`), /-shm file.*favor-bot restore/],
])("when %s, writes stop within a second, and every row is rescued", async (_, lose, advice) => {
  const { path, settings, store, guard, reports, held } = await guarded();
  const queued = store.commit(() => addCampaign(store, "2"));
  lose(path);
  vi.advanceTimersByTime(1000);
  expect(guard.lost.aborted).toBe(true);
  await expect(queued).rejects.toMatchObject({ code: "SQLITE_READONLY" });
  await guard.close();
  expect(reports).toEqual([expect.stringMatching(advice)]);
  expect(listBackups(settings)).toMatchObject([{ kind: "rescued" }]);
  for (const file of [listBackups(settings)[0].path, path]) expect(dump(await tempStore(file))).toEqual(held);
});

test("a rescue that fails is tried again", async () => {
  const { path, settings, guard, reports, held } = await guarded();
  writeFileSync(settings.backupFolder, "a file in the way");
  rmSync(path);
  guard.check();
  await eventually(() => expect(reports).toEqual([expect.stringContaining("could not be saved")]));
  rmSync(settings.backupFolder);
  vi.advanceTimersByTime(60_000);
  await eventually(() => expect(reports[1]).toContain("back in place"));
  await guard.close();
  expect(dump(await tempStore(path))).toEqual(held);
});

test("an earlier copy of the file itself, written over it, is noticed", async () => {
  const { path, store, guard } = await guarded();
  await store.emptyLog();
  const earlier = readFileSync(path);
  addCampaign(store, "2", { entries: 300 });
  await store.emptyLog();
  guard.check();
  writeFileSync(path, earlier);
  guard.check();
  expect(guard.lost.aborted).toBe(true);
  await guard.close();
});

test("checkpoints, other programs, VACUUM and a path that is a link raise no alarm", async () => {
  const folder = tempFolder();
  (await tempStore(join(folder, "real.sqlite"))).close();
  symlinkSync("real.sqlite", join(folder, "link.sqlite"));
  const { path, store, guard, reports } = await guarded(join(folder, "link.sqlite"));
  for (const sql of ["create table other (a)", "delete from entries", "vacuum", "select 1"]) {
    new Sqlite(path).exec(sql).close();
    addCampaign(store, "2");
    await store.emptyLog();
    guard.check();
  }
  await guard.close();
  expect([guard.lost.aborted, reports]).toEqual([false, []]);
});
