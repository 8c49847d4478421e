import { isUtf8 } from "node:buffer";
import { byteLength, clip, fitLines, oneLine, plural } from "@x/core";
import { addByScore, addFromEnds } from "../digest/choose.ts";
import { createExcerpt, type Excerpt } from "../digest/excerpt.ts";
import { chooseCause } from "../digest/failure.ts";
import { describeJson } from "../digest/json-shape.ts";
import { chooseEnds, chooseSummary } from "../digest/passing.ts";
import { scoreLines } from "../digest/scorer/score.ts";
import trees from "../digest/scorer/trees.generated.json" with { type: "json" };
import { isRepetitive } from "../digest/template.ts";
import { renderHint, withHint } from "../hints.ts";
import { describeChange } from "../rerun/change.ts";
import { compareRuns, hashOfLine } from "../rerun/compare.ts";
import { chooseChanges, describeRepeat } from "../rerun/report.ts";
import { readStart } from "../store/reader.ts";
import type { Answer, Output, Shape } from "./answer.ts";
import { headerOf } from "./header.ts";
import type { Remark } from "./remarks.ts";

const JSON_BYTES = 8 << 20;
const PASSING_BYTES = 420;
const sizeOf = (rows: readonly string[]): number => rows.reduce((all, row) => all + byteLength(row) + 1, 0);

function isBinary(start: Buffer): boolean {
  const text = start.toString("utf8", 0, 8192);
  return (text.match(/[\0-\x06\x0e-\x1a]/g)?.length ?? 0) > text.length / 20;
}

/** The shape of an output that is one JSON value, or one on each line. */
function jsonRows({ stored, start, kept }: Output, maxBytes: number): string[] | undefined {
  if (!/^\s*[[{]/.test(start.toString("utf8", 0, 100))) return undefined;
  const text = (
    kept === "yes" && stored.capture.bytes > start.length ? readStart(stored, JSON_BYTES) : start
  ).toString();
  return describeJson(text, maxBytes, byteLength(text) < stored.capture.bytes);
}

function addInterest(
  excerpt: Excerpt,
  numbers: ReadonlySet<number>,
  limit: number,
  pattern: RegExp | undefined,
): number[] {
  const wanted = excerpt.lines.flatMap((line, index) => (numbers.has(line.number) ? [index] : []));
  addFromEnds(excerpt, wanted, limit, pattern);
  return wanted.filter((index) => excerpt.chosen.has(index));
}

/** The verdict, the lines that matter, and how to get more, within the budget. */
export async function digest(output: Output, shape: Shape): Promise<Answer> {
  const { capture } = output.stored;
  const { budget } = shape;
  const analysis = await output.analyse();
  const { sample, recognised } = analysis;
  const rerun =
    shape.seen && output.kept === "yes"
      ? compareRuns(shape.seen, output.stored, analysis, shape.recognisers)
      : undefined;
  const change = rerun?.change;
  const header = headerOf(output, budget);
  const more = renderHint({ kind: "output.more", id: capture.id }, shape.wordHint);
  const hint = more && output.kept === "yes" && budget >= 512 ? [more] : [];
  const remarks: Remark[] = [...shape.remarks];
  const finish = (rows: string[], shown?: string[]): Answer => ({
    form: "digest",
    text: `${rows.join("\n")}\n`,
    notes: [],
    remarks,
    change,
    shown,
  });

  const passed = capture.verdict === "pass";
  if (passed && shape.check && !shape.interest) {
    return finish([clip([header, ...(change ? describeChange(change, 200) : [])].join(" · "), budget - 1)], []);
  }
  if (rerun?.identical && !shape.interest && !passed && capture.bytes > 400) {
    return finish(describeRepeat(header, rerun.change, analysis, Math.min(400, budget), more), shape.seen?.shown);
  }

  const binary = isBinary(output.start);
  const { problem } = sample.interest;
  if (problem)
    remarks.push({
      kind: "interest-stopped",
      text: `The pattern of interest was not applied to all lines. ${problem}`,
    });
  if (capture.partial) remarks.push({ kind: "partial", text: `Partial: ${capture.partial}.` });
  if (binary) {
    const text = `Binary output, starting ${output.start.toString("hex", 0, 16)}.`;
    remarks.push({ kind: "binary", text: withHint(text, " ", { kind: "output.raw", id: capture.id }, shape.wordHint) });
  } else if (!isUtf8(output.start.subarray(0, output.start.lastIndexOf(10) + 1))) {
    remarks.push({ kind: "not-utf8", text: "Not valid UTF-8: bad bytes show as \ufffd, and the capture is exact." });
  }
  for (const text of change ? describeChange(change, passed ? 230 : budget / 5) : [])
    remarks.push({ kind: "change", text });
  const said = remarks.map(({ text }) => clip(oneLine(text), budget / 3));
  const top = [header, ...fitLines(said, budget / 2 - byteLength(header)).items];
  const limit = budget - sizeOf([...top, ...hint]) - (shape.interest ? 48 : 0);
  if (binary && passed) return finish(top, []);
  const json = passed && !shape.interest ? jsonRows(output, limit) : undefined;
  if (json) return finish([...top, ...json, ...hint], []);

  const lines = rerun?.lines ?? sample.lines;
  const excerpt = createExcerpt(
    lines,
    capture.lines,
    Math.max(60, Math.min(Math.floor(limit / 3), Math.max(400, budget / 10))),
  );
  const matches = addInterest(excerpt, sample.interest.numbers, limit, shape.interest);
  if (shape.interest) {
    const count = matches.reduce((all, index) => all + (lines[index]?.times ?? 1), 0);
    top.push(`Interest: ${Math.min(count, sample.interest.total)} of ${plural(sample.interest.total, "line")} shown`);
  }
  if (passed) {
    const room = Math.min(limit, excerpt.used() + (PASSING_BYTES * budget) / 4096);
    const isLog = capture.check || recognised.summary.length > 0 || isRepetitive(output.start.toString());
    if (rerun?.changed && rerun.changed.length <= 20) addFromEnds(excerpt, rerun.changed, limit);
    if (isLog)
      chooseSummary(excerpt, rerun?.recognised ?? recognised, Math.min(limit, Math.max(room, excerpt.used() + 200)));
    else chooseEnds(excerpt, limit);
  } else {
    const scores = scoreLines(lines, trees);
    if (capture.state !== "exited") chooseEnds(excerpt, excerpt.used() + (limit - excerpt.used()) / 3, "end");
    const input = { excerpt, recognised: rerun?.recognised ?? recognised, scores, limit };
    if (rerun?.changed) top.push(...chooseChanges(input, rerun, shape.seen?.shown));
    else top.push(...chooseCause({ ...input, failures: input.recognised.failures }).lead);
    // An output with no sign of trouble still shows how it began and ended.
    if (!rerun?.changed && (recognised.failures.length === 0 || recognised.summary.length === 0))
      addByScore(excerpt, scores.fill(0).fill(1, -5).fill(0.5, 0, 2), budget - sizeOf([...top, ...hint]));
  }
  const shown = new Set([
    ...(rerun?.changed ? (shape.seen?.shown ?? []) : []),
    ...[...excerpt.chosen].map((index) => hashOfLine(lines[index]?.text ?? "")),
  ]);
  return finish(
    [...top, ...excerpt.render(), ...hint],
    rerun?.changed && !shape.seen?.shown ? undefined : [...shown].slice(-2000),
  );
}
