import {
  between,
  blockEnd,
  bySeverity,
  diagnostic,
  type Failure,
  indicesOf,
  matching,
  type Recogniser,
  rankDetails,
  totalsOf,
} from "./recogniser.ts";

export const cargo: Recogniser = (lines) => {
  const covered: number[] = indicesOf(
    lines,
    /^For more information about (?:this|an) error|^warning: .* generated \d+ warning/,
  );
  const found = matching(lines, /^(error|warning)(?:\[E\d+\])?: .+/).flatMap(({ index, groups: [severity] }) => {
    const [, file, line] = /^\s*--> (.+?):(\d+)/.exec(lines[index + 1] ?? "") ?? [];
    if (!file) return [];
    const end = blockEnd(
      lines,
      index + 1,
      /^(?![\s\d]|help:|note:|\.\.\.)|^ +(?:Compiling|Checking|Finished|Running) /,
    );
    covered.push(...between(index, end));
    const details = [index + 1, ...rankDetails(lines, index + 2, end).sort((a, b) => a - b)];
    return [
      {
        ...diagnostic(file, line, lines[index]?.replace(/^warning: /, ""), index, details),
        isWarning: severity === "warning",
      },
    ];
  });
  const { failures: errors, warnings } = bySeverity(found);
  const blocks = matching(lines, /^---- (.+) stdout ----$/).map(({ index, groups: [name = ""] }): Failure => {
    const end = blockEnd(lines, index + 1, /^---- .+ ----$|^failures:$/);
    const panic = blockEnd(lines, index + 1, /panicked at/);
    const first = panic + 1 < end ? [panic + 1, panic] : [];
    const rest = rankDetails(lines, index + 1, end).filter((at) => !first.includes(at));
    return { name, kind: "test", heading: index, details: [...first, ...rest] };
  });
  const results = matching(lines, /^test (.+?)(?: - should panic)? \.\.\. (ok|FAILED)$/);
  const bare = results.flatMap(({ index, groups: [name = "", result] }): Failure[] =>
    result === "FAILED" ? [{ name, kind: "test", heading: index, details: [] }] : [],
  );
  const totals = indicesOf(lines, /^test result: \w+\. \d+ passed/);
  return {
    failures: [...errors, ...blocks, ...bare],
    warnings,
    covered,
    summary: [...totals, ...indicesOf(lines, /^error: could not compile|^ +Finished .* target/)],
    passed: results.flatMap(({ groups: [name = "", result] }) => (result === "ok" ? [name] : [])),
    totals: totalsOf(lines, totals),
  };
};
