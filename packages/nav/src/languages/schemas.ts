import type { Language } from "./language.ts";
import { braceEnds, type Scanned } from "./scan.ts";

const CREATE =
  /\bcreate\s+(?:(?:or|replace|alter|temp|temporary|unique|materialized|virtual|unlogged)\s+){0,4}(table|view|index|function|procedure|trigger|type|sequence|schema|domain)\s+(?:concurrently\s+)?(?:if\s+not\s+exists\s+)?(?!on\b)([\w$."`[\]]+)/gi;

/** A statement ends at its semicolon, unless that lies inside `BEGIN … END` or `CASE … END`. */
function statementLength(code: string): number {
  let depth = 0;
  for (const { 0: word, index } of code.matchAll(/;|\b(?:begin|case|end(?:\s+(?:if|loop|while|repeat|case))?)\b/gi)) {
    if (word === ";" && depth <= 0) return index + 1;
    if (/^(begin|case)/i.test(word)) depth++;
    else if (/^end(\s+case)?$/i.test(word)) depth--;
  }
  return code.length;
}

/** SQL: what its `CREATE` statements make. */
export const sql: Language = {
  name: "sql",
  extensions: [".sql"],
  rules: {},
  scanner: {
    skipped: /(--.*|\/\*[\s\S]*?(?:\*\/|$))|'[^']*'|(?<=\$(\w*)\$)(?<=\b[aA][sS]\s+\$\w*\$)[\s\S]*?(?=\$\2\$|$)/g,
    find: (code) =>
      [...code.matchAll(CREATE)].map(({ 1: kind = "", 2: name = "", index }, at, all) => ({
        kind: kind.toLowerCase(),
        name: name.replace(/["`[\]]/g, "").replace(/.*\./, ""),
        start: index,
        end: index + statementLength(code.slice(index, all[at + 1]?.index)),
      })),
  },
};

/** Definitions that `pattern` matches as kind and name, up to a brace that opens their body or to their end. */
function blocks(code: string, pattern: RegExp): Scanned[] {
  const ends = braceEnds(code);
  return [...code.matchAll(pattern)].map(({ 0: head, 1: kind = "field", 2: name = "", 3: member, index }) => {
    const after = index + head.length;
    const end = head.endsWith("{") ? (ends.get(after - 1) ?? code.length) : after;
    return { kind, name: member ?? name, start: index, end };
  });
}

/** Protocol Buffers. */
export const protobuf: Language = {
  name: "protobuf",
  extensions: [".proto"],
  rules: {},
  scanner: {
    skipped: /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|"(?:\\.|[^"\\\n])*"/g,
    find: (code) =>
      blocks(
        code,
        /\b(message|enum|service|oneof|rpc)\s+(\w+)\s*(?:\([^{;]{0,400})?[{;]|(?<![\w.]|option )(\w+) *= *-?\d+(?: *\[[^\]]{0,400}\])? *;/g,
      ),
    imports: /^import (?:public |weak )?"([^"]+)"/gm,
  },
};

/** GraphQL schemas and operations. */
export const graphql: Language = {
  name: "graphql",
  extensions: [".graphql", ".graphqls", ".gql"],
  rules: {},
  scanner: {
    skipped: /(#.*|"""[\s\S]*?(?:"""|$))|"(?:\\.|[^"\\\n])*"/g,
    find(code) {
      const types = blocks(
        code,
        /^(?:extend )?(type|interface|enum|input|union|scalar|directive|query|mutation|subscription|fragment) +@?(\w+)(?:[^{\n]|\n(?=[ \t)|])){0,2000}\{?/gm,
      );
      const fieldsOf = ({ kind, start, end }: Scanned): Scanned[] =>
        /^(type|interface|input)$/.test(kind)
          ? [...code.slice(start, end).matchAll(/(?<=^[ \t]{1,16})(\w+)(?:\([^)]{0,4000}\))? *:.*/gm)].map((match) => ({
              kind: "field",
              name: match[1] ?? "",
              start: start + match.index,
              end: start + match.index + match[0].length,
            }))
          : [];
      return types.flatMap((type) => [type, ...fieldsOf(type)]);
    },
  },
};
