// An administrator's rules, which Codex applies beside the user's but which `codex execpolicy` does not read.
import { basename, join } from "node:path";
import { type Env, readIfPresent } from "@x/core/internal";

interface PrefixRule {
  /** For each word, its one spelling or its several. */
  pattern?: Array<{ token?: string; any_of?: string[] }>;
  decision?: string;
}

export function requirementsFile(env: Env): string {
  const dir =
    process.platform === "win32" ? join(env.ProgramData ?? "C:\\ProgramData", "OpenAI", "Codex") : "/etc/codex";
  return join(dir, "requirements.toml");
}

/** Names a rule in `file` that a command starting with `words` matches, or may match. Throws if it does not parse. */
export async function requirementFor(
  file: string,
  words: readonly string[],
  exact: boolean,
): Promise<string | undefined> {
  const text = readIfPresent(file);
  if (!text) return undefined;
  const { parse } = await import("smol-toml");
  const { rules } = parse(text) as { rules?: { prefix_rules?: PrefixRule[] } };
  const matched = rules?.prefix_rules?.find(({ pattern = [] }) =>
    pattern.every(({ token, any_of: spellings = [token] }, at) => {
      const word = words[at];
      if (word === undefined) return !exact;
      return spellings.includes(word) || (at === 0 && spellings.includes(basename(word)));
    }),
  );
  return matched && `${matched.decision}, in ${file}`;
}
