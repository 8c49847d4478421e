// Reads arguments as models write them. A mistake is corrected only if it can mean just one thing, and the model is
// told when an argument was renamed.
import { asArguments, WaymarkError } from "@x/core/internal";
import type { Implementation, ObjectSchema, Tool } from "./tool.ts";

type Property = ObjectSchema["properties"][string];

const spelling = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");
const singular = (name: string): string => spelling(name).replace(/s$/, "");

/** Some providers make a model fill in every optional argument, and it then gives the emptiest value. */
function isEmpty(value: unknown): boolean {
  return (
    value === null ||
    value === undefined ||
    value === "" ||
    value === 0 ||
    (Array.isArray(value) && value.every(isEmpty))
  );
}

function listFrom(value: unknown): unknown {
  if (typeof value !== "string") return value;
  try {
    const parsed: unknown = JSON.parse(value);
    return Array.isArray(parsed) ? parsed : [value];
  } catch {
    return [value];
  }
}

/** The value in the type that the argument has, where it plainly means one. */
function coerce(value: unknown, { type, enum: choices }: Property): unknown {
  if (Array.isArray(choices)) return choices.find((choice) => spelling(choice) === spelling(String(value))) ?? value;
  if (type === "array") return listFrom(value);
  if (type === "number" && typeof value === "string" && Number.isFinite(Number(value))) return Number(value);
  if (type === "boolean" && (value === "true" || value === "false")) return value === "true";
  if (type !== "string") return value;
  if (typeof value === "number") return String(value);
  const isWords = Array.isArray(value) && value.every((item) => typeof item === "string");
  // Where an argument takes several things, each may have a line of its own.
  return isWords ? value.join("\n") : value;
}

/** A tool's arguments on one line, as a model would write them. */
export function formOf({ parameters: { properties, required = [] } }: Tool): string {
  const parts = Object.entries(properties).map(([name, { type = "boolean|string", enum: choices, description }]) => {
    const kind = Array.isArray(choices) ? choices.join("|") : type === "array" ? "string[]" : type;
    return `${name}${required.includes(name) ? "" : "?"}: ${kind}${description ? ` (${description})` : ""}`;
  });
  return `{${parts.join(", ")}}`;
}

function meantArgument({ parameters, synonyms = {} }: Implementation, given: string): string | undefined {
  const names = Object.keys(parameters.properties);
  const isMeant = (word: string): boolean => singular(word) === singular(given);
  return names.find(isMeant) ?? names.find((name) => synonyms[name]?.some(isMeant));
}

/** The arguments under the tool's own names and types, unchecked, and what was assumed. */
function tidyArguments(
  tool: Implementation,
  given: Record<string, unknown>,
): { args: Record<string, unknown>; assumed: string[] } {
  const { properties, required = [] } = tool.parameters;
  const filled = Object.entries(given).filter(
    ([name, value]) => !isEmpty(value) || (required.includes(name) && value !== null),
  );
  const args: Record<string, unknown> = {};
  const assumed: string[] = [];
  for (const [name, value] of filled) {
    const meant = Object.hasOwn(properties, name) ? undefined : meantArgument(tool, name);
    const isFree = meant !== undefined && !(meant in args) && filled.every(([other]) => other !== meant);
    if (isFree) assumed.push(`${name} as ${meant}`);
    const key = isFree ? meant : name;
    const property = Object.hasOwn(properties, key) ? properties[key] : undefined;
    // An unknown flag that is off asks for nothing.
    if (property || value !== false) args[key] = property ? coerce(value, property) : value;
  }
  return { args, assumed };
}

function wrong(tool: Tool, faults: string): WaymarkError {
  return new WaymarkError("usage", `Wrong arguments for ${tool.name}: ${faults}.`, {
    hint: `It takes: ${formOf(tool)}`,
  });
}

/** The checked arguments. A fault's hint gives the right form. */
export function parseArguments(
  tool: Implementation,
  given: unknown,
): { args: Record<string, unknown>; assumed: string[] } {
  const object = asArguments(given);
  if (!object) throw wrong(tool, "the arguments must be given as object");
  const { args, assumed } = tidyArguments(tool, object);
  const parsed = tool.schema.safeParse(args);
  if (parsed.success) return { args: parsed.data, assumed };
  const faults = parsed.error.issues.map((issue) => {
    const key = issue.path.join(".");
    if (issue.code === "unrecognized_keys") return `there is no ${issue.keys.join(", ")}`;
    if (issue.code === "invalid_value") return `${key} must be one of ${issue.values.join(", ")}`;
    return issue.code === "invalid_type" ? `${key} must be given as ${issue.expected}` : `${key} is not valid`;
  });
  throw wrong(tool, faults.join("; "));
}
