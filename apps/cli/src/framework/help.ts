import { optionsOf } from "./arguments.ts";
import type { Entry } from "./command.ts";

function table(rows: Array<[string, string]>): string {
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(([name, help]) => `  ${name.padEnd(width)}  ${help}`).join("\n");
}

/** The `--help` page of a command or a group. `path` is how it is called, such as `waymark out show`. */
export function helpFor(path: string, entry: Entry): string {
  const example = `Example:\n${entry.example.replace(/^/gm, "  ")}`;
  if ("commands" in entry) {
    const rows = table(Object.entries(entry.commands).map(([name, { summary }]) => [name, summary]));
    return [entry.summary, `Usage: ${path} COMMAND [--help]`, rows, example].join("\n\n");
  }
  const rows = Object.entries(optionsOf(entry)).map(([name, { short, value, multiple, help }]): [string, string] => [
    `${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}`,
    multiple ? `${help} (repeatable)` : help,
  ]);
  const usage = `Usage: ${path} [options] ${entry.usage ?? ""}`.trimEnd();
  return [entry.summary, usage, entry.details, table(rows), example].filter(Boolean).join("\n\n");
}
