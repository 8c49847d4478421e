import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { describeError, WaymarkError } from "@x/core";
import { Language as Grammar, type Node, Parser, Query, type Tree } from "web-tree-sitter";
import { assetPath } from "../assets.ts";
import type { Structure } from "../item.ts";
import { LANGUAGES } from "../languages/index.ts";
import type { CustomLanguage, Definition, Language } from "../languages/language.ts";
import { RELEASED } from "../languages/released.ts";
import { scan } from "../languages/scan.ts";
import { extract } from "./extract.ts";
import { fingerprintsOf } from "./fingerprint.ts";
import type { ParseRequest, SyntaxReader } from "./reader.ts";
import { recover } from "./recover.ts";

const KNOWN = [...LANGUAGES, ...RELEASED];
const PARSE_MS = 10_000;

interface Loaded {
  parser: Parser;
  rulesFor(root: Node): Language;
}

function queryRules({ name, extensions }: CustomLanguage, query: Query, root: Node): Language {
  const found = new Map<number, Definition>();
  const rules: Language["rules"] = {};
  for (const { captures } of query.matches(root)) {
    const item = captures.find((capture) => capture.name.startsWith("definition."));
    if (!item) continue;
    const name = captures.find((capture) => capture.name === "name")?.node;
    found.set(item.node.id, { kind: item.name.slice("definition.".length), name });
    rules[item.node.type] = (node) => found.get(node.id);
  }
  return { name, extensions, rules };
}

function parse(parser: Parser, text: string): Tree {
  const deadline = performance.now() + PARSE_MS;
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  if (tree) return tree;
  parser.reset();
  throw new WaymarkError("limit", `it did not parse in ${PARSE_MS / 1000} s`);
}

function countErrors(node: Node): number {
  return node.hasError
    ? node.children.reduce((sum, each) => sum + countErrors(each), Number(node.isError || node.isMissing))
    : 0;
}

function bestTree(parser: Parser, text: string, repair: Language["repair"]): Tree {
  const plain = parse(parser, text);
  const repaired = plain.rootNode.hasError ? repair?.(text) : undefined;
  if (!repaired || repaired === text) return plain;
  const other = parse(parser, repaired);
  const [best, worst] = countErrors(other.rootNode) < countErrors(plain.rootNode) ? [other, plain] : [plain, other];
  worst.delete();
  return best;
}

/** Parses in this process, with the grammars in the folder `assets`. */
export function createEngine(assets: string): SyntaxReader {
  const loaded = new Map<string, Promise<Loaded>>();
  let started: Promise<void> | undefined;

  const readAsset = (name: string): Buffer => readFileSync(assetPath(name, dirname(assets)));

  async function load(wanted: ParseRequest["language"]): Promise<Loaded> {
    started ??= Parser.init({ wasmBinary: readAsset("web-tree-sitter.wasm") });
    await started;
    if (typeof wanted === "string") {
      const language = KNOWN.find(({ name }) => name === wanted) as Language;
      const grammar = await Grammar.load(readAsset(`tree-sitter-${language.grammar ?? wanted}.wasm`));
      return { parser: new Parser().setLanguage(grammar), rulesFor: () => language };
    }
    try {
      const grammar = await Grammar.load(readFileSync(wanted.grammar));
      const query = new Query(grammar, wanted.query);
      return { parser: new Parser().setLanguage(grammar), rulesFor: (root) => queryRules(wanted, query, root) };
    } catch (cause) {
      throw new WaymarkError("usage", `The language ${wanted.name} did not load: ${describeError(cause)}`, {
        hint: "Check its grammar file and its query.",
        cause,
      });
    }
  }

  return {
    async read({ language: wanted, text, fingerprints }): Promise<Structure> {
      const builtIn = KNOWN.find(({ name }) => name === wanted);
      if (builtIn?.scanner) return scan(builtIn.scanner, text, fingerprints);
      const key = JSON.stringify(wanted);
      if (!loaded.has(key)) loaded.set(key, load(wanted));
      const { parser, rulesFor } = await (loaded.get(key) as Promise<Loaded>);

      function readText(source: string): Structure {
        const tree = bestTree(parser, builtIn?.prepare?.(source) ?? source, builtIn?.repair);
        try {
          const language = rulesFor(tree.rootNode);
          const { structure, spans } = extract(tree.rootNode, source, language);
          if (fingerprints) structure.fingerprints = fingerprintsOf(tree, source, spans, language.layout);
          return structure;
        } catch (error) {
          throw error instanceof RangeError ? new WaymarkError("limit", "it is nested too deeply") : error;
        } finally {
          tree.delete();
        }
      }
      const code = builtIn?.embedded?.(text) ?? text;
      return recover(code, readText(code), readText);
    },
    async close(): Promise<void> {
      for (const each of await Promise.allSettled(loaded.values())) {
        if (each.status === "fulfilled") each.value.parser.delete();
      }
      loaded.clear();
    },
  };
}
