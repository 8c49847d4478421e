import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import * as z from "zod/mini";
import { WaymarkError } from "../errors.ts";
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
  initializationOptions: z.optional(z.unknown()),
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
    }),
  ),
  policy: z.optional(section({ readOnly: flag })),
  mcp: z.optional(section({ allowRun: flag })),
});

/** Reads one settings file: JSON, with comments and trailing commas allowed. Throws `invalid`, naming each wrong key. */
export function parseConfig(content: string, file: string): Config {
  const errors: ParseError[] = [];
  const value: unknown = parse(content, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const line = content.slice(0, error.offset).split("\n").length;
    throw new WaymarkError("invalid", `${file} line ${line} is not valid JSON (${printParseErrorCode(error.error)}).`);
  }
  const result = schema.safeParse(value ?? {});
  if (result.success) return result.data;
  const faults = result.error.issues.flatMap((issue) => {
    const paths = issue.code === "unrecognized_keys" ? issue.keys.map((key) => [...issue.path, key]) : [issue.path];
    return paths.map((path) => `${path.length ? `"${path.join(".")}"` : "the file"} ${issue.message}`);
  });
  throw new WaymarkError("invalid", `${file}: ${faults.join("; ")}.`);
}
