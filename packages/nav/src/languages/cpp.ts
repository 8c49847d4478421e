import { firstBranches } from "./branches.ts";
import { c } from "./c.ts";
import type { Language } from "./language.ts";
import { blank } from "./macros.ts";

const CUDA =
  /\b__(?:global|device|host|shared|constant|managed|forceinline|restrict)__\b|\b__launch_bounds__\([^()\n]*\)|<<<[^;\n]{0,200}>>>/g;
const EXPORT_MACRO = /(?<=\b(?:class|struct) )[A-Z][A-Z\d_]*_(?:API|EXPORT)(?= \w)/g;
/** Without its strings, the head of a Catch2 test reads as a function's. */
const CATCH_TEST = /(?<=^[ \t]*(?:TEST_CASE|SCENARIO)\()(?:\s*"(?:\\.|[^"\\\n])*",?)+(?=\s*\)\s*\{)/gm;

/** C++ with CUDA's keywords and export macros blank. */
export function withoutExtensions(source: string): string {
  return source.replace(CUDA, blank).replace(EXPORT_MACRO, blank);
}

/** C++ and CUDA. Headers are read as C++, which takes nearly all of C. */
export const cpp: Language = {
  ...c,
  name: "cpp",
  extensions: [".cpp", ".cc", ".cxx", ".c++", ".h", ".hpp", ".hh", ".hxx", ".ipp", ".inl", ".cu", ".cuh"],
  rules: { ...c.rules, namespace_definition: "namespace", alias_declaration: "type", concept_definition: "type" },
  prepare: (source) => withoutExtensions(firstBranches(source)).replace(CATCH_TEST, blank),
};
