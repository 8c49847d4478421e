// An item means something else once a constant that it names has another value, though its own text is the same.
import type { Parsed } from "../files/sources.ts";
import type { Item } from "../item.ts";
import { digest } from "../parse/fingerprint.ts";

const VALUES = new Set(["constant", "variable", "macro", "variant", "enum"]);
const MEMBERS = new Set(["field", "property"]);

/** A member counts only if it is given a value where it is declared. */
const holdsValue = ({ kind, signature }: Item): boolean =>
  VALUES.has(kind) || (MEMBERS.has(kind) && signature.includes("="));

const withoutSigil = (name: string): string => name.replace(/^[$@]+/, "");

/** Code that an anchor may cover. */
interface Code {
  /** What it gives a value to. */
  names: string[];
  path: string;
  /** The start of the paths from which it can be named without its owner. */
  scope: string;
  print: string | undefined;
  words: string | undefined;
}

/** Whether code at `path` that holds these words can mean this value: it is in scope there, or its owner is named too. */
function isReachable({ scope }: Code, path: string, words: ReadonlySet<string>): boolean {
  return path.startsWith(scope) || words.has(scope.split("::").at(-2) ?? "");
}

function codeIn({ items, fingerprints }: Parsed): Code[] {
  const ofItems = items.map((item, index) => ({
    names: holdsValue(item) ? [withoutSigil(item.name)] : [],
    path: item.path,
    scope: item.kind === "variant" ? "" : item.path.slice(0, -item.name.length),
    print: fingerprints?.entries[index],
    words: fingerprints?.words?.[index],
  }));
  const listed = new Set(items.map(({ name }) => withoutSigil(name)));
  const unlisted = (fingerprints?.bindings ?? []).map((binding) => {
    const names = binding.names.map(withoutSigil).filter((name) => !listed.has(name));
    return { ...binding, names, path: "", scope: "" };
  });
  return [...ofItems, ...unlisted];
}

/** The fingerprint of the file's constants that the item at `path` names, and of those that they name. Empty if none. */
export function constantsFingerprint(parsed: Parsed, path: string): string {
  const all = codeIn(parsed);
  const valuesByName = new Map<string, Code[]>();
  for (const code of all) {
    if (code.path === path || code.path.startsWith(`${path}::`)) continue;
    for (const name of code.names) {
      const namesakes = valuesByName.get(name) ?? [];
      namesakes.push(code);
      valuesByName.set(name, namesakes);
    }
  }

  // The set grows while it is walked, which follows one constant to the next.
  const reached = new Set(all.filter((code) => code.path === path));
  for (const user of reached) {
    const words = new Set(user.words?.split(" ").map(withoutSigil));
    for (const value of [...words].flatMap((word) => valuesByName.get(word) ?? [])) {
      if (isReachable(value, user.path, words)) reached.add(value);
    }
  }

  const prints = [...reached].filter((code) => code.path !== path).map(({ print }) => print);
  return prints.length > 0 ? digest(prints.sort().join()) : "";
}
