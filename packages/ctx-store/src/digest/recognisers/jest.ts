import { blockEnd, type Failure, indicesOf, type Recogniser, rankDetails, totalsOf } from "./recogniser.ts";

const FILE = /^ ?(?:FAIL|PASS) +(\S+)/;
const END = /^ {2}● |^ ?(?:FAIL|PASS) |^Test Suites:|^Summary of all/;

export const jest: Recogniser = (lines) => {
  const failures: Failure[] = [];
  const passed: string[] = [];
  let file = { name: "", index: 0 };
  let groups: string[] = [];
  for (const [index, text] of lines.entries()) {
    const opened = FILE.exec(text)?.[1];
    if (opened) {
      file = { name: opened, index };
      groups = [];
    }
    if (opened || !file.name) continue;
    const title = /^ {2}● (?!Console$)(.+)/.exec(text)?.[1];
    if (title) {
      const details = rankDetails(lines, index + 1, blockEnd(lines, index + 1, END));
      // The heading of a file that cannot load does not name the file; the line that opened it does.
      if (title === "Test suite failed to run") {
        failures.push({ name: file.name, kind: "build", heading: file.index, details: details.toSpliced(1, 0, index) });
      } else
        failures.push({ name: `${file.name} › ${title}`, kind: "test", heading: index, details, under: file.index });
      continue;
    }
    const [, indent = "", mark, name = ""] = /^( {2,20})(?:([✓√✕×○✎]) )?(\S.*?)(?: \([\d.]+ m?s\))?$/.exec(text) ?? [];
    const above = groups.slice(0, indent.length / 2 - 1);
    if (mark === "✓" || mark === "√") passed.push([file.name, ...above, name].join(" › "));
    else if (indent && !mark) groups = [...above, name];
  }
  const summary = indicesOf(lines, /^(?:Test Suites|Tests): +\d+ /);
  return {
    failures,
    summary,
    passed,
    totals: totalsOf(
      lines,
      summary.filter((index) => lines[index]?.startsWith("Tests")),
    ),
  };
};
