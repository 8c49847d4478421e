import type { Language } from "./language.ts";

const COMMENT_LINES = /(^[ \t]*#.*)/gm;
const MAKE_ITEM =
  /^define +([\w.-]+)[\s\S]*?(?:^endef|(?![\s\S]))|^(?:export |override )?([\w.-]+) *[:?+!]{0,2}=(?:.*\\\n)*.*|^(?!\.[A-Z_]+ *:)([^\s:=#][^:=\n]*)::?(?!=)(?:.*\\\n)*.*(?:\n(?: *\n)*\t(?:.*\\\n)*.*)*/gm;

/** Dockerfiles: their stages. One without a name goes by its number, as Docker has it. */
export const dockerfile: Language = {
  name: "dockerfile",
  extensions: ["Dockerfile", "Containerfile", ".dockerfile"],
  rules: {},
  scanner: {
    skipped: COMMENT_LINES,
    find: (code) =>
      [...code.matchAll(/^FROM +(?:--\S+ +)*\S+(?: +AS +(\S+))? *$/gim)].map(({ 1: name, index }, at, all) => ({
        kind: "stage",
        name: name ?? String(at),
        start: index,
        end: all[at + 1]?.index ?? code.length,
      })),
  },
  declares: (name) => `${name}|^FROM`,
};

/** Makefiles: their targets and variables. */
export const make: Language = {
  name: "make",
  extensions: ["Makefile", "makefile", "GNUmakefile", ".mk"],
  rules: {},
  scanner: {
    skipped: /(^#.*)/gm,
    find: (code) =>
      [...code.matchAll(MAKE_ITEM)].map(({ 0: all, 1: macro, 2: variable, 3: target = "", index }) => ({
        kind: macro ? "macro" : variable ? "variable" : "target",
        name: macro ?? variable ?? target.trim(),
        start: index,
        end: index + all.length,
      })),
    imports: /^-?include +(\S+)/gm,
  },
};
