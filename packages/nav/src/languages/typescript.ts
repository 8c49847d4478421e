import { javascript } from "./javascript.ts";
import type { Language } from "./language.ts";

/** TypeScript. Its node types extend those of JavaScript, so the rules are shared. */
export const typescript: Language = {
  ...javascript,
  name: "typescript",
  extensions: [".ts", ".mts", ".cts"],
  interpreters: /^(tsx|ts-node)$/,
  // The grammar knows neither `export type *` nor variance annotations.
  prepare: (source) =>
    source.replace(
      /(?<=^export )type(?= \*)|(?<=(?:interface|class|type) \w+<(?:[^<>\n]{0,200}, )?)(?:in out|in|out)(?= [A-Z])/gm,
      (word) => " ".repeat(word.length),
    ),
};

/** TypeScript with JSX. */
export const tsx: Language = { ...typescript, name: "tsx", extensions: [".tsx"] };
