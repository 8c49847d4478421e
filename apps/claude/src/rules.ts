// Claude Code matches its rules against the whole command, so they cannot see inside our wrapper.
import { basename } from "node:path";
import { rulesIn, type Settings } from "@x/core/claude-settings";

/** Whether `text` fits a pattern in which `*` is any text. */
function fits(pattern: string, text: string): boolean {
  const [first = "", ...parts] = pattern.split("*");
  const last = parts.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const part of parts) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

/** Whether a rule such as `Bash(git push *)` matches a command. Unless `exact`, more words may follow it. */
export function matchesRule(rule: string, command: string, exact = true): boolean {
  const pattern = /^Bash\((.*)\)$/s.exec(rule.trim())?.[1]?.replace(/:\*$/, " *");
  if (pattern === undefined) return false;
  // A last ` *` also stands for no more words.
  if (fits(pattern, command) || fits(pattern.replace(/ \*$/, ""), command)) return true;
  if (exact) return false;
  const [start = ""] = pattern.split("*");
  return start.startsWith(`${command} `) || (pattern.includes("*") && command.startsWith(start));
}

/** Names a deny or ask rule that a command starting with `words` matches, or may match once the rest is known. */
export function ruleFor(settings: readonly Settings[], words: readonly string[], exact: boolean): string | undefined {
  const [program = "", ...args] = words;
  const spellings = [program, basename(program)].map((name) => [name, ...args].join(" "));
  for (const kind of ["deny", "ask"] as const) {
    const rules = settings.flatMap((each) => rulesIn(each, kind));
    const rule = rules.find((each) => spellings.some((command) => matchesRule(each, command, exact)));
    if (rule) return `${kind}: ${rule}`;
  }
  return undefined;
}
