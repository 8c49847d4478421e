import { type ParseError, parse, printParseErrorCode, stripComments } from "jsonc-parser";
import * as z from "zod/mini";
import type { Config } from "./config.ts";

const whole = (min: number) => {
  const error = `must be a whole number, ${min} or more`;
  return z.optional(z.int({ error }).check(z.minimum(min, { error })));
};
const flag = z.optional(z.boolean({ error: "must be true or false" }));
const text = z.string({ error: "must be text" });
const list = <T extends z.ZodMiniType>(item: T) => z.array(item, { error: "must be a list" });
const section = <T extends z.core.$ZodLooseShape>(shape: T) =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `is not a setting (known here: ${Object.keys(shape).join(", ")})`
        : "must be an object",
  });

function compiles(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

const percent = { error: "must be a percentage from 1 to 100" };
const server = section({
  command: list(text).check(z.minLength(1, { error: "must name a program" })),
  trustProject: flag,
  initializationOptions: z.optional(z.unknown()),
});

const inDollars = { error: "must be the dollars for a million tokens" };
const dollars = z.number(inDollars).check(z.minimum(0, inDollars));
const price = section({
  input: dollars,
  output: dollars,
  cacheRead: z.optional(dollars),
  cacheWrite: z.optional(dollars),
});

const schema = section({
  run: z.optional(
    section({
      budget: whole(256),
      passthrough: z.optional(list(text.check(z.refine(compiles, { error: "must be a regular expression" })))),
      quotaBytes: whole(1024),
      retentionDays: whole(1),
      maxCaptureBytes: whole(1024),
    }),
  ),
  nav: z.optional(section({ servers: z.optional(z.record(text, server, { error: "must be an object" })) })),
  memory: z.optional(
    section({
      review: z.optional(z.enum(["strict", "tiered", "auto"], { error: "must be strict, tiered or auto" })),
      contextBudget: whole(256),
      noteDays: whole(1),
      workbook: flag,
      learn: flag,
      learnTokensPerDay: whole(0),
      learnWith: z.optional(z.enum(["pi", "codex", "claude", "mcp"], { error: "must be pi, codex, claude or mcp" })),
    }),
  ),
  capture: z.optional(
    section({ enabled: flag, retentionDays: whole(1), maxRawMemories: whole(1), captureContext: flag }),
  ),
  handoff: z.optional(
    section({
      bands: z.optional(list(z.number(percent).check(z.minimum(1, percent), z.maximum(100, percent)))),
      maxChildren: whole(1),
      childTimeoutSeconds: whole(1),
      trimOldOutput: flag,
      foldTurns: flag,
      keepTools: z.optional(list(text)),
      keepPaths: z.optional(list(text)),
    }),
  ),
  policy: z.optional(section({ readOnly: flag, readOnlyTools: z.optional(z.array(z.string())) })),
  mcp: z.optional(section({ allowRun: flag })),
  claude: z.optional(section({ slimPrompt: flag, foldWhenIdle: flag })),
  prices: z.optional(z.record(text, price, { error: "must be an object" })),
});

/** What could be read of one settings file. */
export interface ParsedConfig {
  config: Config;
  /** What was wrong, if anything, and what was done about it. */
  problem?: string;
}

type Settings = Record<PropertyKey, unknown>;

const isObject = (value: unknown): value is Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Removes the setting that holds a fault. Each language server is a setting of its own. */
function dropSetting(settings: Settings, path: readonly PropertyKey[]): void {
  const depth = path[0] === "nav" ? 3 : 2;
  const keys = path.slice(0, depth);
  const name = keys.pop();
  const parent = keys.reduce<unknown>((object, key) => (isObject(object) ? object[key] : undefined), settings);
  if (isObject(parent) && name !== undefined) delete parent[name];
}

function faultsIn(settings: Settings): Array<{ path: PropertyKey[]; message: string }> {
  const issues = schema.safeParse(settings).error?.issues ?? [];
  return issues.flatMap((issue) => {
    const paths = issue.code === "unrecognized_keys" ? issue.keys.map((key) => [...issue.path, key]) : [issue.path];
    return paths.map((path) => ({ path, message: `"${path.join(".")}" ${issue.message}` }));
  });
}

const MENTIONS_READ_ONLY = /read[\W_]?only(?!["']?\s*:\s*false\b)/i;
const FAILS_CLOSED = " Read-only mode is on, since policy.readOnly could not be read.";

/** A guard fails closed: if the part that could not be read may ask for read-only mode, that mode is on. */
function withGuard(config: Config, problem: string, unread: string): ParsedConfig {
  if (!MENTIONS_READ_ONLY.test(unread) || config.policy?.readOnly !== undefined) return { config, problem };
  return { config: { ...config, policy: { readOnly: true } }, problem: problem + FAILS_CLOSED };
}

/** Reads one settings file: JSON, with comments and trailing commas allowed. Each wrong key is named and left out. */
export function parseConfig(content: string, file: string): ParsedConfig {
  const errors: ParseError[] = [];
  const settings: unknown = parse(content, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [error] = errors;
  if (error || !isObject(settings)) {
    const line = content.slice(0, error?.offset).split("\n").length;
    const fault = error ? `line ${line} is not valid JSON (${printParseErrorCode(error.error)})` : "must be an object";
    return withGuard({}, `${file} ${fault}. Its settings were not applied.`, stripComments(content));
  }
  const given = JSON.stringify(settings);
  const faults = faultsIn(settings);
  for (const { path } of faults) dropSetting(settings, path);
  const config = schema.parse(settings);
  if (faults.length === 0) return { config };
  const named = faults.map(({ message }) => message).join("; ");
  return withGuard(config, `${file}: ${named}. Its other settings were applied.`, given);
}
