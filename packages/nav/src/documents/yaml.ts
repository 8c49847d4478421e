import { isAlias, isMap, isNode, isScalar, isSeq, parseAllDocuments } from "yaml";
import type { Structure } from "../item.ts";
import { type Key, printOfKey, structureOfKeys } from "./keys.ts";

const startOf = (node: unknown): number | undefined => (isNode(node) ? node.range?.[0] : undefined);

function toKey(name: string, start: number, node: unknown, anchors: Map<string, string>): Key {
  const key: Key = { name, start, end: (isNode(node) && node.range?.[1]) || start + 1, children: [] };
  if (isSeq(node)) {
    key.list = true;
    key.children = node.items.map((each, index) => toKey(String(index), startOf(each) ?? start, each, anchors));
  } else if (isMap(node)) {
    key.children = node.items.map((pair) => toKey(String(pair.key), startOf(pair.key) ?? start, pair.value, anchors));
  } else if (isAlias(node)) {
    key.value = `*${node.source}`;
    key.borrowed = anchors.get(node.source);
  } else {
    const value = isScalar(node) ? node.value : null;
    const tag = isScalar(node) && node.tag ? `${node.tag} ` : "";
    key.value = tag + (typeof value === "string" ? JSON.stringify(value) : String(value));
  }
  // A block's own range runs on over the comments that belong to the next key.
  if ((isSeq(node) || isMap(node)) && !node.flow) key.end = key.children.at(-1)?.end ?? key.end;
  if (isNode(node) && !isAlias(node) && node.anchor) anchors.set(node.anchor, printOfKey(key));
  return key;
}

/** Reads YAML. In a file of several documents, each path starts with the document's number, from 0. */
export function read(text: string, fingerprints: boolean): Structure {
  const documents = [...parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false, intAsBigInt: true })];
  const children = documents
    .filter(({ contents }) => !(isScalar(contents) && contents.value === null))
    .map(({ contents, range }, index) => toKey(String(index), startOf(contents) ?? range[0], contents, new Map()));
  const root = (children.length === 1 && children[0]) || { name: "", start: 0, end: 0, list: true, children };
  return structureOfKeys(root, text, documents.flatMap(({ errors }) => errors)[0]?.pos[0], fingerprints);
}
