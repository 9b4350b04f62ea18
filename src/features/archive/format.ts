import { setImmediate as letOthersPlay } from "node:timers/promises";
import { z } from "zod";
import { LIMITS } from "../../core/limits.ts";
import { lengthOf, tidy } from "../../core/words.ts";
import { MAX_POINTS } from "../../rules/currency.ts";
import { type Action, type Change, type Gm, STATUSES } from "../../rules/entries.ts";
import { DIE_NAMES, MAX_STEPS, sidesOf } from "../../rules/presets/favor.ts";
import { SYSTEMS } from "../../rules/presets/index.ts";
import type { Archive, ArchivedEntry } from "./export.ts";

// Later releases must open every file that this accepts. So a field may be added with a default, and none removed.

/** Sessions add to the most that a GM can set. */
const MAX_CP = 100 * LIMITS.cp;
const CHECKED_AT_ONCE = 100;

const text = (most: number) =>
  z
    .string()
    .overwrite(tidy)
    .min(1)
    .refine((value) => lengthOf(value) <= most, `longer than ${most} characters`);
const upTo = (most: number) => z.int().min(0).max(most);
/** Counts the items before it checks any. */
const listOf = <T extends z.ZodType>(item: T, most: number) => z.array(z.unknown()).max(most).pipe(z.array(item));
const name = text(LIMITS.name);
const id = z.string().regex(/^\w{1,20}$/, "not an id");
const count = upTo(2 ** 31);
const time = z.iso.datetime({ offset: true, error: "not a time like 2030-01-05T19:00:00Z" });
const system = z.enum(SYSTEMS.map((each) => each.id));
const ruleset = z.enum(["favor", ...system.options]);
const status = z.enum(STATUSES);
const points = upTo(MAX_POINTS);
const levelGap = z.int().min(1).max(LIMITS.levelGap).nullable();
const characters = listOf(count, LIMITS.characters);

const gm: z.ZodType<Gm> = z.object({ kind: z.enum(["user", "role"]), id, name });

const changeOf = <F extends string, V extends z.ZodType>(field: F, value: V) =>
  z.object({ character: count, field: z.literal(field), before: value, after: value });

const change: z.ZodType<Change> = z.discriminatedUnion("field", [
  changeOf("steps", upTo(MAX_STEPS)),
  changeOf("points", points),
  changeOf("spare", points),
  changeOf("cp", upTo(100 * MAX_CP)),
  changeOf("levelGap", levelGap),
  changeOf("name", name),
  changeOf("status", status),
]);

const actionOf = <K extends string, S extends z.ZodRawShape>(kind: K | K[], shape: S) =>
  z.object({ kind: z.literal([kind].flat() as K[]), ...shape, characters });

const outcome = z.object({
  before: z.int().optional(),
  after: z.int(),
  dc: z.int().optional(),
  saved: z.boolean().optional(),
  label: text(LIMITS.label).optional(),
});

const settlement = z.object({
  character: count,
  steps: upTo(MAX_STEPS),
  kept: points,
  lapsed: points,
  converted: points,
  percent: count,
  cp: upTo(100 * MAX_CP).nullable(),
});

const action: z.ZodType<Action> = z.discriminatedUnion("kind", [
  actionOf("award", {
    ruleset,
    amount: points,
    reason: text(LIMITS.reason).optional(),
    post: z
      .string()
      .regex(/^\w{1,20}\/\w{1,20}\/\w{1,20}$/, "not a link")
      .optional(),
  }),
  actionOf("pass", { steps: upTo(MAX_STEPS) }),
  actionOf(["give", "arrive"], { ruleset: system }),
  actionOf("spend", {
    ruleset,
    bonus: z.enum(["favor", ...SYSTEMS.flatMap(({ spends }) => spends.map((bonus) => bonus.id))]),
    roll: z.string().max(32).optional(),
    secret: z.boolean().optional(),
    outcome: outcome.optional(),
  }),
  actionOf("set", { ruleset }),
  actionOf("start", { selfOpened: z.boolean(), ruleset: system.optional() }),
  actionOf("end", { ruleset: system.optional(), party: listOf(settlement, LIMITS.characters) }),
  actionOf("rules", { favor: z.boolean(), points: z.enum(["off", ...system.options]), keepD4: z.boolean() }),
  actionOf("gm", { who: gm, removed: z.boolean() }),
  actionOf(["create", "use", "edit", "undo", "carry"], {}),
]);

const archive = z.object({
  format: z.literal(1),
  campaign: z.object({
    name,
    serverId: id,
    favor: z.boolean(),
    pointsOn: z.boolean(),
    pointsSystem: system.nullable(),
    keepD4: z.boolean(),
    gms: listOf(gm, LIMITS.gms),
    lastActAt: time,
  }),
  characters: listOf(
    z.object({
      number: count.min(1),
      name,
      userId: id,
      playerName: name,
      status,
      chosen: count,
      favorDie: z.literal(DIE_NAMES.map((_, steps) => sidesOf(steps))),
      points,
      spare: points,
      characterPoints: z
        .number()
        .min(0)
        .max(MAX_CP)
        .refine((cp) => Math.round(cp * 100) / 100 === cp, "more than two decimal places"),
      levelGap,
      macros: listOf(z.object({ name, dice: text(LIMITS.macroDice) }), LIMITS.macros),
    }),
    LIMITS.characters,
  ),
  sessions: listOf(
    z.object({
      number: count,
      title: text(LIMITS.title).nullable(),
      openedAt: time,
      endedAt: time.nullable(),
      selfOpened: z.boolean(),
      reminded: z.boolean(),
      firstEntry: count,
    }),
    LIMITS.sessions,
  ),
  history: z.array(z.unknown()),
});

const entry: z.ZodType<ArchivedEntry> = z.object({
  number: count,
  at: time,
  session: count.nullable(),
  channelId: id,
  actorId: id,
  actorName: name,
  deed: action,
  changes: listOf(change, 4 * LIMITS.characters),
  undoes: count.nullable(),
});

/** Entries are checked one by one, so that a long history of faults stops at the first. */
export async function checkArchive(json: unknown, damaged: (where: string, what: string) => Error): Promise<Archive> {
  function check<T>(schema: z.ZodType<T>, value: unknown, at: PropertyKey[]): T {
    const { data, error } = schema.safeParse(value, { error: plainly });
    const [issue] = error?.issues ?? [];
    if (issue) throw damaged([...at, ...issue.path].join("."), issue.message);
    return data as T;
  }
  const { history, ...rest } = check(archive, json, []);
  const checked: ArchivedEntry[] = [];
  for (const [i, each] of history.entries()) {
    if (i % CHECKED_AT_ONCE === 0) await letOthersPlay();
    checked.push(check(entry, each, ["history", i]));
  }
  return { ...rest, history: checked };
}

function plainly({ code, input }: z.core.$ZodRawIssue): string {
  if (input === undefined) return "missing";
  return code === "too_big" ? "over the limit" : "not a value that belongs there";
}
