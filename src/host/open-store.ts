import { backUp } from "../store/backup.ts";
import { openStore, type Store } from "../store/store.ts";
import { backupPath, withRestoreAdvice } from "./backups.ts";
import type { Settings } from "./settings.ts";

/** Opens the database, with a backup first if it needs upgrading. A damaged one is not upgraded. */
export function openBackedUp(settings: Settings): Promise<Store> {
  return withRestoreAdvice(settings, () =>
    openStore(settings.databasePath, {
      async beforeMigrating(sqlite) {
        await backUp(sqlite, backupPath(settings, "before-upgrade"));
      },
    }),
  );
}
