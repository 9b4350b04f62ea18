import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { eventually, reply } from "../discord/waiting.ts";
import { award, hosting } from "../process/hosting.ts";

test("an erasure that a kill interrupts is finished at the next start", async () => {
  const { server, start, query, databasePath } = await hosting();
  const { sam, ada } = server;
  const bot = await start();
  for (const player of [ada, sam]) await reply(award(player));
  const exec = (sql: string) => new Sqlite(databasePath).exec(sql).close();
  // The trigger holds the erasure at entry 400, by counting for hours, so that the kill is sure to find it there.
  exec(`with recursive more (n) as (select 1 union all select n + 1 from more where n < 600)
      insert into entries select campaign_id, number + n, null, 0, at, session, channel_id, '${sam.id}', actor_name, deed, '[]', null
      from entries, more where number = (select max(number) from entries);
    update campaigns set last_entry = last_entry + 600;
    create trigger hold before update on entries when old.number = 400
      begin select count(*) from entries a, entries b, entries c, entries d, entries e; end`);
  const theirs = () => query(`select count(*) from entries where actor_id = '${sam.id}'`)[0];

  const asked = await reply(sam.press(await reply(sam.run("privacy")), "Erase my data"));
  sam.press(asked, "Confirm");
  await eventually(() => expect(theirs()).toBeLessThan(600));
  await bot.stop("SIGKILL");
  expect(theirs()).toBeGreaterThan(200);
  exec("drop trigger hold");

  await start();
  await eventually(() => expect(query("select user_id from erasures")).toEqual([]));
  expect([theirs(), query("select user_id from characters")]).toEqual([0, [ada.id]]);
});
