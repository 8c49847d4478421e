import { type Node, type ParseError, parseTree } from "jsonc-parser";
import type { Structure } from "../item.ts";
import { type Key, structureOfKeys } from "./keys.ts";

function toKey(name: string, whole: Node, value: Node | undefined, text: string): Key {
  const key: Key = { name, start: whole.offset, end: whole.offset + whole.length, children: [] };
  const inner = value?.children ?? [];
  if (value?.type === "array") {
    return { ...key, list: true, children: inner.map((each, index) => toKey(String(index), each, each, text)) };
  }
  if (value?.type === "object") {
    return {
      ...key,
      children: inner.map((pair) => toKey(String(pair.children?.[0]?.value), pair, pair.children?.[1], text)),
    };
  }
  const inexact = value?.type === "number" && Math.abs(value.value) > Number.MAX_SAFE_INTEGER;
  return {
    ...key,
    value: inexact ? text.slice(value.offset, value.offset + value.length) : JSON.stringify(value?.value ?? null),
  };
}

/** Reads JSON, with or without comments and trailing commas. */
export function read(text: string, fingerprints: boolean): Structure {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const root = tree ? toKey("", tree, tree, text) : { name: "", start: 0, end: 0, children: [] };
  return structureOfKeys(root, text, errors[0]?.offset, fingerprints);
}
