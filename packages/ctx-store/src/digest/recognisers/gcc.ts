import { blockEnd, type Failure, indicesOf, matching, type Recogniser } from "./recogniser.ts";

/** gcc and clang, their linkers, and the many compilers that copy their `file:line: error:` form. */
export const gcc: Recogniser = (lines) => {
  const errors = matching(lines, /^(\S[^:]*(?::\\[^:]*)?):\d+(?::\d+)?: (?:fatal )?error: (.+)/).map(
    ({ index, groups }): Failure => {
      const end = Math.min(index + 9, blockEnd(lines, index + 1, /^\S(?!.*: note: )/));
      const details = Array.from({ length: end - index - 1 }, (_, offset) => index + 1 + offset);
      if (/: In (?:member )?function|required from here/.test(lines[index - 1] ?? "")) details.push(index - 1);
      return { name: groups.join(": "), kind: "build", heading: index, details };
    },
  );
  const links = matching(lines, /: ((?:undefined reference to|multiple definition of|undefined symbol:) .+)/).map(
    ({ index, groups: [name = ""] }): Failure => ({
      name,
      kind: "build",
      heading: index,
      details: lines[index - 1]?.includes("in function") ? [index - 1] : [],
    }),
  );
  return {
    failures: [...errors, ...links],
    summary: indicesOf(lines, /^\d+ (?:warnings? and \d+ )?errors? generated|^collect2: error/),
  };
};
