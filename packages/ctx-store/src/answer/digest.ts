import { isUtf8 } from "node:buffer";
import { byteLength, clip, fitLines, oneLine, plural } from "@x/core/internal";
import type { Analysis } from "../digest/analyse.ts";
import { addByScore, addFromEnds } from "../digest/choose.ts";
import { createExcerpt, type Excerpt } from "../digest/excerpt.ts";
import { chooseCause, sizeOf } from "../digest/failure.ts";
import { isLog } from "../digest/form.ts";
import { describeWarnings } from "../digest/kinds.ts";
import { chooseEnds, chooseSummary } from "../digest/passing.ts";
import type { Recognised } from "../digest/recognisers/index.ts";
import { scoreLines } from "../digest/scorer/score.ts";
import trees from "../digest/scorer/trees.generated.json" with { type: "json" };
import { renderHint, withHint } from "../hints.ts";
import { describeChange } from "../rerun/change.ts";
import { compareRuns, hashOfLine, type Rerun } from "../rerun/compare.ts";
import { chooseChanges, describeRepeat } from "../rerun/report.ts";
import { maskerFor } from "../retrieve/masker.ts";
import type { Answer, Output, Shape } from "./answer.ts";
import { isBinary } from "./controls.ts";
import { describeData } from "./data.ts";
import { headerOf } from "./header.ts";
import type { Remark } from "./remarks.ts";

const PASSING_BYTES = 420;
const REPEAT_BYTES = 400;

/** An excerpt that is being filled, and the bytes that it and the rows around it may take. */
interface Draft {
  output: Output;
  shape: Shape;
  rerun?: Rerun;
  recognised: Recognised;
  excerpt: Excerpt;
  limit: number;
}

/** The rows that go around an excerpt. */
interface Around {
  above: string[];
  below: string[];
}

/** What a digest says of the output as a whole. */
function remarksOn({ stored: { capture }, start }: Output, shape: Shape, { sample }: Analysis): Remark[] {
  const remarks = [...shape.remarks];
  const { problem } = sample.interest;
  if (problem) {
    remarks.push({
      kind: "interest-stopped",
      text: `The pattern of interest was not applied to all lines. ${problem}`,
    });
  }
  if (capture.partial) remarks.push({ kind: "partial", text: `Partial: ${capture.partial}.` });
  if (isBinary(start)) {
    const text = `Binary output, starting ${start.toString("hex", 0, 16)}.`;
    remarks.push({ kind: "binary", text: withHint(text, " ", { kind: "output.raw", id: capture.id }, shape.wordHint) });
  } else if (!isUtf8(start.subarray(0, start.lastIndexOf(10) + 1))) {
    remarks.push({ kind: "not-utf8", text: "Not valid UTF-8: bad bytes show as \ufffd, and the capture is exact." });
  }
  return remarks;
}

/** Adds the lines that the caller asked for, and gives the row that counts them. */
function addInterest({ excerpt, limit, shape }: Draft, { numbers, total }: Analysis["sample"]["interest"]): string[] {
  if (!shape.interest) return [];
  const { lines } = excerpt;
  const wanted = lines.flatMap((line, index) => (numbers.has(line.number) ? [index] : []));
  addFromEnds(excerpt, wanted, limit, shape.interest);
  const count = wanted.reduce((all, index) => all + (excerpt.chosen.has(index) ? (lines[index]?.times ?? 1) : 0), 0);
  return [`Interest: ${Math.min(count, total)} of ${plural(total, "line")} shown`];
}

function fillPassing({ output, shape, rerun, recognised, excerpt, limit }: Draft): Around {
  const below = describeWarnings(
    recognised.warnings,
    excerpt.lines,
    Math.min(PASSING_BYTES, (limit - excerpt.used()) / 2),
  );
  const left = limit - sizeOf(below);
  if (rerun?.changed && rerun.changed.length <= 20) addFromEnds(excerpt, rerun.changed, left);
  const room = Math.max(200, (PASSING_BYTES * shape.budget) / 4096);
  const isReport = output.stored.capture.check || recognised.summary.length > 0 || isLog(output.start.toString());
  if (isReport) chooseSummary(excerpt, recognised, Math.min(left, excerpt.used() + room));
  else chooseEnds(excerpt, left);
  return { above: [], below };
}

/** For a failure, and for any run whose status is not known. */
function fillFailing({ output, shape, rerun, recognised, excerpt, limit }: Draft): Around {
  const { capture } = output.stored;
  const scores = scoreLines(excerpt.lines, trees);
  const wasCutShort = capture.state !== "exited" && capture.state !== "unknown";
  if (wasCutShort) chooseEnds(excerpt, excerpt.used() + (limit - excerpt.used()) / 3, "end");
  const input = { excerpt, recognised, scores, limit };
  if (rerun?.changed) {
    const diff = renderHint({ kind: "output.diff", before: rerun.change.since, after: capture.id }, shape.wordHint);
    return { above: chooseChanges(input, rerun, shape.seen?.shown, diff), below: [] };
  }
  const { above, below } = chooseCause(input);
  // An output with no sign of trouble still shows how it began and ended.
  if (recognised.failures.length === 0) {
    addByScore(excerpt, scores.fill(0).fill(1, -5).fill(0.5, 0, 2), limit - sizeOf([...above, ...below]));
  }
  return { above, below };
}

/** Hashes of the lines that the reader has now seen; `undefined` if that is all of them. */
function shownBy({ shape, rerun, excerpt }: Draft): string[] | undefined {
  const earlier = rerun?.changed ? shape.seen?.shown : [];
  const now = [...excerpt.chosen].map((index) => hashOfLine(excerpt.lines[index]?.text ?? ""));
  return earlier && [...new Set([...earlier, ...now])].slice(-2000);
}

/** The verdict, the lines that matter, and how to get more, within the budget. */
export async function digest(output: Output, shape: Shape): Promise<Answer> {
  const { stored, kept } = output;
  const { capture } = stored;
  const { budget, interest, seen } = shape;
  const analysis = await output.analyse();
  const { sample } = analysis;
  const rerun = seen && kept === "yes" ? compareRuns(seen, stored, analysis, shape.recognisers) : undefined;
  const change = rerun?.change;
  const passed = capture.verdict === "pass";
  const header = headerOf(output, budget);
  const more = renderHint({ kind: "output.more", id: capture.id }, shape.wordHint);
  const remarks = remarksOn(output, shape, analysis);
  const finish = (rows: string[], shown?: string[]): Answer => {
    return { form: "digest", text: `${rows.join("\n")}\n`, notes: [], remarks, change, shown };
  };

  if (passed && shape.check && !interest) {
    return finish([clip([header, ...(change ? describeChange(change, 200) : [])].join(" · "), budget - 1)], []);
  }
  if (rerun?.identical && !interest && !passed && capture.bytes > REPEAT_BYTES) {
    return finish(describeRepeat(header, rerun.change, analysis, budget, more), seen?.shown);
  }
  for (const text of change ? describeChange(change, passed ? 230 : budget / 5) : [])
    remarks.push({ kind: "change", text });
  const said = remarks.map(({ text }) => clip(oneLine(text), budget / 3));
  const top = [header, ...fitLines(said, budget / 2 - byteLength(header)).items];
  const hint = more && kept === "yes" && budget >= 512 ? [more] : [];
  const limit = budget - sizeOf([...top, ...hint]) - (interest ? 48 : 0);
  const recognised = rerun?.recognised ?? analysis.recognised;
  const looksFine = passed || (capture.verdict === "unknown" && analysis.causes.length === 0);
  if (looksFine && isBinary(output.start)) return finish(top, []);
  const data = looksFine && !interest ? describeData(output, sample, limit) : undefined;
  if (data) return finish([...top, ...data, ...hint], []);

  const source = {
    lines: rerun?.lines ?? sample.lines,
    totalLines: capture.lines,
    complete: sample.complete,
    headings: recognised.headings,
    mask: maskerFor(stored),
  };
  const lineBytes = Math.max(60, Math.min(Math.floor(limit / 3), Math.max(400, budget / 10)));
  const draft: Draft = { output, shape, rerun, recognised, excerpt: createExcerpt(source, lineBytes), limit };
  const counted = addInterest(draft, sample.interest);
  const { above, below } = passed ? fillPassing(draft) : fillFailing(draft);
  return finish([...top, ...counted, ...above, ...draft.excerpt.render(), ...below, ...hint], shownBy(draft));
}
