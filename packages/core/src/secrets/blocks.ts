// Secrets that are known by the block of YAML or JSON that they stand in, whatever their own keys are.
import { looksRandom } from "./values.ts";

type Range = [start: number, end: number];

/** How far from its data a Secret's `kind` is looked for. */
const NEAR = 100_000;
const NAME = String.raw`(?<name>data|stringData|bearer|[\w-]{0,40}(?:secrets|passwords|tokens|-token|keys|credentials|oauth))`;
const HEADING = new RegExp(String.raw`^(?<indent>[ \t-]{0,80})"?${NAME}"?:[ \t]*[{[]?[ \t]*\r?\n`, "gim");
/** The same in JSON that is written on one line. */
const INLINE_BLOCK = new RegExp(String.raw`"${NAME}": ?[{[](?<body>[^{}[\]\n]{1,20000})[}\]]`, "dgi");
const INLINE_LEAF = /"(?<value>(?:[^"\\]|\\.)*)"(?<isKey> ?:)?/g;
const PUBLIC = /pub|authorized/i;
const LEAF = /^[ \t]+(?:- )?(?:"?[\w.-]+"?:[ \t]+|(?!"?[\w.-]+"?:))["']?(?<value>[^\s"'|>#{}[\]$][^\r\n"']*)/dgm;

/** The lines from `start` on that are indented by more than `depth`. */
function blockAt(text: string, start: number, depth: number): string {
  const lines = new RegExp(String.raw`(?:(?:[ \t]{${depth + 1}}[^\n]*|[ \t\r]*)(?:\n|$)){0,500}`, "y");
  lines.lastIndex = start;
  return lines.exec(text)?.[0] ?? "";
}

/** Whether the object that has a key at `at`, indented by `depth`, is a Kubernetes Secret. */
function isInSecret(text: string, at: number, depth: number): boolean {
  const border = new RegExp(`^---${depth > 0 ? String.raw`|^[ \t]{0,${depth - 1}}(?=\S)` : ""}`, "m");
  const before = text.slice(Math.max(0, at - NEAR), at + depth).split(border);
  // In a list, the key's own line may start with the item's dash, which is no border here.
  const rest = " ".repeat(depth) + text.slice(at + depth, at + NEAR);
  const [after = ""] = rest.split(border, 1);
  return /(?:^|\s)"?kind"?: *["']?Secret\b/.test(`${before.at(-1)}\n${after}`);
}

function secretsInInlineBlocks(text: string, inConfiguration: boolean): Range[] {
  const hasSecret = /"kind": ?"Secret",? ?["}]/.test(text);
  return [...text.matchAll(INLINE_BLOCK)].flatMap(({ groups: { name = "", body = "" } = {}, indices }) => {
    const isData = /data$/i.test(name);
    if (!(isData ? hasSecret : inConfiguration) || PUBLIC.test(name)) return [];
    const [start = 0] = indices?.groups?.body ?? [];
    return [...body.matchAll(INLINE_LEAF)].flatMap(({ index, groups: { value = "", isKey } = {} }): Range[] => {
      const isSecret = !isKey && value !== "" && (isData || looksRandom(value));
      return isSecret ? [[start + index + 1, start + index + 1 + value.length]] : [];
    });
  });
}

/** Every value of a Kubernetes Secret's data. With `inConfiguration`, also random ones under a name such as `tokens`. */
export function secretsInBlocks(given: string, inConfiguration: boolean): Range[] {
  const mayHaveSecret = /kind"?: *["']?Secret\b/.test(given);
  if (!mayHaveSecret && !inConfiguration) return [];
  // In a diff, a line's sign is one more column of indent.
  const text = /^@@ /m.test(given) ? given.replace(/^(?!--- |\+\+\+ )[+-]/gm, " ") : given;
  const indented = [...text.matchAll(HEADING)].flatMap(
    ({ 0: heading, index, groups: { indent = "", name = "" } = {} }) => {
      const isData = /data$/i.test(name);
      const isWanted = isData ? mayHaveSecret && isInSecret(text, index, indent.length) : inConfiguration;
      if (!isWanted || PUBLIC.test(name)) return [];
      const start = index + heading.length;
      return [...blockAt(text, start, indent.length).matchAll(LEAF)].flatMap(({ groups, indices }): Range[] => {
        const [from = 0, to = 0] = indices?.groups?.value ?? [];
        return isData || looksRandom(groups?.value ?? "") ? [[start + from, start + to]] : [];
      });
    },
  );
  return [...indented, ...secretsInInlineBlocks(text, inConfiguration)];
}
