import { byteLength, clip, maskSecrets, plural } from "@x/core/internal";
import type { Line } from "./line.ts";
import type { Failure } from "./recognisers/recogniser.ts";
import { templateOf } from "./template.ts";

/** Failures that have one cause, or break one rule. The first is the kind's example. */
export interface Kind {
  members: [Failure, ...Failure[]];
  /** The rule's code or name, if the tool gives one. */
  rule?: string;
}

const NAMED_CASES = 8;
const QUOTED = /'[^']*'|"[^"]*"|`[^`]*`|‘[^’]*’/g;
const RULE = /^(?:error\[)?([A-Z]{1,5}\d{3,5})\b|^(?:error: )?.*[ ][[(]([@a-zA-Z-][\w@/=.-]+)[\])]$/;
const PLACE = /([\w@./\\-]+\.\w{1,6})(?::|", line |\()(\d+)/;
/** A line that only says where: a frame, quoted source, or a marker below it. */
const ONLY_PLACE =
  /^\s*(?:at |File "|# \S+:\d|-->|>?\s*\d*\s*[|│]|[\^~\s]+$|\S+:\d+:(?: in \S+| \w*(?:Error|Exception))?$)/;

/** A compiler's or linter's finding, which its own line explains. */
export const isDiagnostic = ({ kind, place }: Failure): boolean => kind === "build" && place !== undefined;

/** A diagnostic's name without its file. */
export const messageOf = ({ name }: Failure): string => name.slice(name.indexOf(": ") + 1).trimStart();

/** The lines of a failure that say what went wrong, and not where. */
export function tellingLines({ details, title }: Failure, lines: readonly Line[]): string[] {
  const texts = details.filter((index) => index !== title).map((index) => lines[index]?.text ?? "");
  return texts.filter((text) => !ONLY_PLACE.test(text));
}

/** The line of a failure that gives its place in the user's code. A recogniser has left out the frames of others. */
export function placeLine({ details }: Failure, lines: readonly Line[]): number | undefined {
  return details.find((index) => PLACE.test(lines[index]?.text.slice(0, 400) ?? ""));
}

function ruleOf(failure: Failure): string | undefined {
  const [, code, name] = RULE.exec(messageOf(failure)) ?? [];
  return code ?? name;
}

/** Keys under which a failure meets its like: any one of them will do. */
function keysOf(failure: Failure, lines: readonly Line[]): string[] {
  const blank = (text: string): string =>
    templateOf(text.replace(QUOTED, (part) => (/^.operator/.test(part) ? part : "''")));
  if (isDiagnostic(failure)) return [`rule ${ruleOf(failure) ?? blank(messageOf(failure))}`];
  const telling = tellingLines(failure, lines);
  const [message] = telling;
  if (message === undefined) return [];
  const place = PLACE.exec(lines[placeLine(failure, lines) ?? -1]?.text.slice(0, 400) ?? "")?.[0];
  if (place === undefined) return [`shape ${telling.slice(0, 4).map(templateOf).join("\n")}`];
  // One assertion that fails for many inputs, or one error that many tests run into.
  const type = /\w+(?:Error|Exception)\b/.exec(message)?.[0].replace("AssertionError", "") ?? "";
  const isThrown = type !== "" && !/expect|assert/i.test(message);
  return [
    `place ${place} ${isThrown ? blank(message) : ""}`,
    isThrown ? `error ${message.trim()}` : `text ${telling.slice(0, 8).join("\n")}`,
  ];
}

/** Sorts failures into kinds, in the order in which each first appears. */
export function groupByKind(failures: readonly Failure[], lines: readonly Line[]): Kind[] {
  const kinds: Kind[] = [];
  const byKey = new Map<string, Kind>();
  for (const failure of failures) {
    const keys = keysOf(failure, lines);
    let kind = keys.map((key) => byKey.get(key)).find(Boolean);
    if (kind) kind.members.push(failure);
    else {
      kind = { members: [failure], rule: isDiagnostic(failure) ? ruleOf(failure) : undefined };
      kinds.push(kind);
    }
    for (const key of keys) if (!byKey.has(key)) byKey.set(key, kind);
  }
  return kinds;
}

/** Names joined within `maxBytes`, with the rest counted. A start that a name shares with the one before is left out. */
export function listNames(names: readonly string[], maxBytes: number): string {
  let text = "";
  let lastGroup = "";
  for (const [index, name] of names.entries()) {
    const group = /^.*(?:::| > | › |: (?=TS\d)|:(?=\d+(?: \S+)?$))/.exec(name)?.[0] ?? "";
    const short = group && group === lastGroup ? name.slice(group.length) : name;
    const next = `${text}${index ? (short === name ? "; " : ", ") : ""}${clip(maskSecrets(short), Math.min(160, maxBytes - 16))}`;
    const rest = names.length - index - 1;
    if (index > 0 && byteLength(next) + (rest ? 16 : 0) > maxBytes) return `${text}; and ${rest + 1} more`;
    text = next;
    lastGroup = group;
  }
  return text;
}

/** The names of failing tests. One that fails in many of its cases is named once. */
export function testNames(failures: readonly Failure[]): string[] {
  const counts = new Map<string, number>();
  for (const { caseOf } of failures) if (caseOf) counts.set(caseOf, (counts.get(caseOf) ?? 0) + 1);
  const told = new Set<string>();
  return failures.flatMap(({ name, caseOf = "" }) => {
    const count = counts.get(caseOf) ?? 0;
    if (count <= NAMED_CASES) return name;
    if (told.has(caseOf)) return [];
    told.add(caseOf);
    return `${caseOf} (${count} cases)`;
  });
}

/** The folder that all these diagnostics lie in, if naming it once saves room. */
export function sharedFolder(diagnostics: readonly Failure[]): string {
  const parts = /^.*[\\/]/.exec(diagnostics[0]?.place ?? "")?.[0].split(/(?<=[\\/])/) ?? [];
  while (!diagnostics.every(({ place = "" }) => place.startsWith(parts.join("")))) parts.pop();
  return diagnostics.length > 1 && parts.join("").length > 8 ? parts.join("") : "";
}

/**
 * Where diagnostics are, from `folder`. Each name that they are about is given once, and those places come first.
 * `shown` are their like that the reader already sees.
 */
export function placesOf(diagnostics: readonly Failure[], folder: string, shown: readonly Failure[] = []): string[] {
  const subjectOf = (failure: Failure): string => clip(messageOf(failure).match(QUOTED)?.[0].slice(1, -1) ?? "", 30);
  const told = new Set(shown.map(subjectOf));
  const named: string[] = [];
  const bare: string[] = [];
  for (const failure of diagnostics) {
    const place = failure.place?.slice(folder.length) ?? "";
    const subject = subjectOf(failure);
    if (/^\S+$/.test(subject) && !told.has(subject)) named.push(`${place} ${subject}`);
    else bare.push(place);
    told.add(subject);
  }
  return [...named, ...bare];
}

/** Warnings in a few rows, the commonest kind first, each with its count, its message and its first places. */
export function describeWarnings(warnings: readonly Failure[], lines: readonly Line[], maxBytes: number): string[] {
  if (warnings.length === 0) return [];
  const kinds = groupByKind(warnings, lines).sort((a, b) => b.members.length - a.members.length);
  const folder = sharedFolder(warnings);
  const rows = [`${plural(warnings.length, "warning")}${folder && `, in ${folder}`}:`];
  let room = maxBytes - byteLength(folder) - 50;
  for (const [at, { members }] of kinds.entries()) {
    const message = clip(maskSecrets(messageOf(members[0])), 100);
    const places = members.map(({ place = "" }) => place.slice(folder.length));
    const row = `- ${members.length}× ${message} at ${listNames(places, 70)}`;
    room -= byteLength(row) + 1;
    if (room < 0) return at === 0 ? [] : [...rows, `- and ${plural(kinds.length - at, "more kind")}`];
    rows.push(row);
  }
  return rows;
}
