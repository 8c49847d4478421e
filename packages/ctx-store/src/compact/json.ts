// JSON without its layout, and if need be without the ends of its long lists and strings. It works on the text, since
// parsing would round large numbers.

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{},:]|[^\s[\]{},:"]+/g;
/** Items of a list, and characters of a string: each step keeps less. */
const STEPS = [
  { items: 50, characters: 2000 },
  { items: 20, characters: 1000 },
  { items: 8, characters: 400 },
  { items: 3, characters: 200 },
];

function isJson(text: string): boolean {
  if (!/^\s*[[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function shortString(token: string, characters: number): string {
  if (!token.startsWith('"') || token.length <= characters + 40) return token;
  const whole = JSON.parse(token) as string;
  return whole.length > characters
    ? JSON.stringify(`${whole.slice(0, characters)}…[${whole.length - characters} more]`)
    : token;
}

function shorten(tokens: readonly string[], { items, characters }: (typeof STEPS)[number]): string {
  const kept: string[] = [];
  /** For each open list, the commas so far; for an object, nothing. */
  const open: Array<{ commas: number } | undefined> = [];
  let cutAt = Infinity;
  for (const token of tokens) {
    const list = open.at(-1);
    if (token === "," && list && ++list.commas === items) cutAt = Math.min(cutAt, open.length);
    if (token === "]" && list && cutAt === open.length) {
      kept.push(`,"…[${list.commas + 1 - items} more items]"`);
      cutAt = Infinity;
    }
    if (cutAt === Infinity) kept.push(shortString(token, characters));
    if (token === "[" || token === "{") open.push(token === "[" ? { commas: 0 } : undefined);
    else if (token === "]" || token === "}") open.pop();
  }
  return kept.join("");
}

/** The JSON on one line. Over `budget` characters, lists and strings are cut short, each with a count. */
export function compactJson(json: string, budget: number): { text: string; whole: boolean } | undefined {
  if (!isJson(json)) return undefined;
  const tokens = json.match(TOKEN) ?? [];
  const all = tokens.join("");
  let text = all;
  for (const step of STEPS) {
    if (text.length > budget) text = shorten(tokens, step);
  }
  return { text, whole: text === all };
}
