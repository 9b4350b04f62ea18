// The program that backup-tasks.ts starts, as `backup-process backUp DATABASE TARGET` or `backup-process check FILE`.

import { DamagedDatabase } from "../store/files.ts";
import { UnusableDatabase } from "../store/migrate.ts";
import { IN_THIS_PROCESS, type TaskFailure } from "./backup-tasks.ts";

function kindOf(error: unknown): TaskFailure["kind"] {
  if (error instanceof DamagedDatabase) return "damaged";
  return error instanceof UnusableDatabase ? "unusable" : "other";
}

const [task, path = "", target = ""] = process.argv.slice(2);
try {
  await (task === "check" ? IN_THIS_PROCESS.check(path) : IN_THIS_PROCESS.backUp(path, target));
} catch (error) {
  const failure: TaskFailure = { kind: kindOf(error), message: (error as Error).message };
  process.exitCode = 1;
  process.send?.(failure);
}
