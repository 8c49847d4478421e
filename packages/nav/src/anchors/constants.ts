// An item means something else once a constant that it names has another value, though its own text is the same.
import type { Parsed } from "../files/sources.ts";
import type { Item } from "../item.ts";
import { digest } from "../parse/fingerprint.ts";

const VALUES = new Set(["constant", "variable", "macro", "variant", "enum"]);
const MEMBERS = new Set(["field", "property"]);

/** A member counts only if it is given a value where it is declared. */
const holdsValue = ({ kind, signature }: Item): boolean =>
  VALUES.has(kind) || (MEMBERS.has(kind) && signature.includes("="));

const parentOf = ({ path, name }: Item): string => path.slice(0, -name.length);
const withoutSigil = (name: string): string => name.replace(/^[$@]+/, "");

/** Whether code at `path` that holds these words can mean this value: it is in scope there, or its owner is named too. */
function isReachable(value: Item, path: string, words: ReadonlySet<string>): boolean {
  const parent = parentOf(value);
  const owner = parent.split("::").at(-2) ?? "";
  return value.kind === "variant" || path.startsWith(parent) || words.has(owner);
}

/** The fingerprint of the file's constants that the item at `path` names, and of those that they name. Empty if none. */
export function constantsFingerprint({ items, fingerprints }: Parsed, path: string): string {
  const valuesByName = new Map<string, number[]>();
  for (const [index, item] of items.entries()) {
    const isOwn = item.path === path || item.path.startsWith(`${path}::`);
    if (isOwn || !holdsValue(item)) continue;
    const name = withoutSigil(item.name);
    const namesakes = valuesByName.get(name) ?? [];
    namesakes.push(index);
    valuesByName.set(name, namesakes);
  }

  // The set grows while it is walked, which follows one constant to the next.
  const reached = new Set(items.flatMap((item, index) => (item.path === path ? [index] : [])));
  for (const index of reached) {
    const words = new Set(fingerprints?.words?.[index]?.split(" ").map(withoutSigil));
    const user = (items[index] as Item).path;
    for (const value of [...words].flatMap((word) => valuesByName.get(word) ?? [])) {
      if (isReachable(items[value] as Item, user, words)) reached.add(value);
    }
  }

  const constants = [...reached].filter((index) => items[index]?.path !== path);
  const prints = constants.map((index) => fingerprints?.entries[index]);
  return prints.length > 0 ? digest(prints.sort().join()) : "";
}
