import {
  between,
  blockEnd,
  bySeverity,
  diagnostic,
  type Failure,
  indicesOf,
  matching,
  type Recogniser,
} from "./recogniser.ts";

const PLACED =
  /^(?:([ew]): (?:file:\/\/)?)?(\S[^:]*(?::\\[^:]*)?):(\d+)(?::\d+)?:? +(?:((?:fatal )?error|warning|note): )?(.+)/;
const CONTEXT =
  /^In file included from |^ +from \S+:\d+[,:]$|^\S+: (?:In (?:(?:static )?member |lambda )?(?:function|instantiation|substitution|constructor|destructor)|At global scope)/;
const SYSTEM =
  /^\/usr\/(?:include|lib|local\/include)\/|\/include\/c\+\+\/|\.sdk\/|\/(?:third_party|_deps|vcpkg_installed|\.conan2?)\//;

interface Message {
  index: number;
  file: string;
  line: string;
  /** Empty for a step of an instantiation, such as "required from here". */
  severity: string;
  text: string;
  /** The source that it quotes. */
  quoted: number[];
}

function messagesIn(lines: readonly string[]): Message[] {
  return matching(lines, PLACED).flatMap(({ index, groups: [letter, file = "", line = "", word = "", text = ""] }) => {
    const severity = letter ? (letter === "e" ? "error" : "warning") : word.replace("fatal ", "");
    if (!severity && !/^(?:recursively )?required |^in ‘constexpr’ expansion/.test(text)) return [];
    const end = blockEnd(lines, index + 1, /^\S|^ +(?:from \S+:\d|\S+:\d+: error)/);
    return [{ index, file, line, severity, text, quoted: between(index + 1, Math.min(end, index + 7)) }];
  });
}

/** The user's own line that led to an error in a system header. gcc names it before the error, and clang after it. */
function originOf(messages: readonly Message[], at: number): Message | undefined {
  const isOwn = (message: Message): boolean => !SYSTEM.test(message.file);
  for (let back = at - 1; messages[back]?.severity === ""; back--)
    if (isOwn(messages[back] as Message)) return messages[back];
  for (let next = at + 1; messages[next]?.severity === "note"; next++) {
    const note = messages[next] as Message;
    if (isOwn(note) && /requested here$|required here$/.test(note.text)) return note;
  }
  return undefined;
}

/** One failure for each line of the user's code. Errors in system headers are its consequences. */
function causesIn(messages: readonly Message[]): Failure[] {
  const causes: Array<{ failure: Failure; shortest?: Message }> = [];
  const byPlace = new Map<string, (typeof causes)[number]>();
  let latest: (typeof causes)[number] | undefined;
  for (const [at, message] of messages.entries()) {
    const { index, file, line, severity, text, quoted } = message;
    const isSystem = SYSTEM.test(file);
    const isHint = severity === "note" && !isSystem && !/^ {2}|^candidate/.test(text);
    if (isHint && messages[at - 1]?.index === latest?.failure.heading) latest?.failure.details.push(index);
    if (severity !== "error") continue;
    const origin = isSystem ? originOf(messages, at) : undefined;
    const known = origin ? byPlace.get(`${origin.file}:${origin.line}`) : isSystem ? latest : undefined;
    if (known) {
      // The shortest consequence tends to name the missing piece, as in "use of deleted function std::hash<Item>".
      if (!origin && text.length < (known.shortest?.text.length ?? 100)) known.shortest = message;
      latest = known;
      continue;
    }
    const failure = origin
      ? diagnostic(origin.file, origin.line, text, origin.index, [index, ...origin.quoted])
      : diagnostic(file, line, text, index, quoted);
    latest = { failure };
    causes.push(latest);
    byPlace.set(failure.place as string, latest);
  }
  return causes.map(({ failure, shortest }) => ({
    ...failure,
    details: [...failure.details, ...(shortest ? [shortest.index] : [])],
  }));
}

/** gcc and clang, their linkers, and the many tools that copy their `file:line: error:` form, such as javac and mypy. */
export const gcc: Recogniser = (lines) => {
  const messages = messagesIn(lines);
  const links = matching(lines, /: ((?:undefined reference to|multiple definition of|undefined symbol:) .+)/).map(
    ({ index, groups: [name = ""] }): Failure => ({
      name,
      kind: "build",
      heading: index,
      details: lines[index - 1]?.includes("in function") ? [index - 1] : [],
    }),
  );
  const warned = messages
    .filter(({ severity }) => severity === "warning")
    .map(({ file, line, text, index, quoted }) => ({
      ...diagnostic(file, line, text, index, quoted),
      isWarning: true,
    }));
  return {
    failures: [...causesIn(messages), ...links],
    warnings: bySeverity(warned).warnings,
    summary: indicesOf(
      lines,
      /^\d+ (?:warnings? and \d+ )?errors? generated|^collect2: error|^Found \d+ errors? in \d+ files? \(/,
    ),
    covered:
      messages.length > 0
        ? [...messages.flatMap(({ index, quoted }) => [index, ...quoted]), ...indicesOf(lines, CONTEXT)]
        : [],
  };
};
