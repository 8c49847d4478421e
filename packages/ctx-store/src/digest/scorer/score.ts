import type { Line } from "../line.ts";
import { type Features, featuresOf } from "./features.ts";
import { foreignFrames } from "./frames.ts";
import { bitsOf } from "./signals.ts";

/**
 * Boosted trees, each complete and stored breadth first: `2^depth - 1` splits and `2^depth` leaves. A line goes right
 * when its feature is above the threshold. Leaves are log-odds in thousandths.
 */
export interface Trees {
  depth: number;
  bias: number;
  features: number[];
  thresholds: number[];
  leaves: number[];
}

/** Lines go down each tree a block at a time, so that the processor works on several at once, within its cache. */
const BLOCK = 128;

function predict(
  { depth, bias, features, thresholds, leaves }: Trees,
  columns: Uint8Array[],
  size: number,
): Float64Array {
  const tested = new Int32Array(features.map((feature) => feature * BLOCK));
  const [limits, values] = [new Int32Array(thresholds), new Int32Array(leaves)];
  const splits = 2 ** depth - 1;
  const sums = new Int32Array(size);
  const block = new Uint8Array(columns.length * BLOCK);
  const nodes = new Int32Array(BLOCK);
  for (let first = 0; first < size; first += BLOCK) {
    const count = Math.min(BLOCK, size - first);
    for (const [feature, column] of columns.entries())
      block.set(column.subarray(first, first + count), feature * BLOCK);
    for (let base = 0, leaf = -splits; base < tested.length; base += splits, leaf += splits + 1) {
      nodes.fill(0);
      for (let level = 0; level < depth; level++) {
        for (let at = 0; at < count; at++) {
          const node = nodes[at] as number;
          const value = block[(tested[base + node] as number) + at] as number;
          // The sign bit picks the side without a branch.
          nodes[at] = 2 * node + 1 + (((limits[base + node] as number) - value) >>> 31);
        }
      }
      for (let at = 0; at < count; at++) (sums[first + at] as number) += values[leaf + (nodes[at] as number)] as number;
    }
  }
  return Float64Array.from(sums, (sum) => 1 / (1 + Math.exp(-(bias + sum) / 1000)));
}

/**
 * A score added to the fitted one. The trees learnt from CI jobs, where the cause is near the end; a rare error line,
 * and what follows it, deserves a place wherever it stands.
 */
function floorOf({ signals, repeats }: Features): Float64Array {
  const strong = bitsOf("errorLabel", "failMark", "exception");
  const weak = bitsOf("errorWord", "failWord", "crash", "cannot", "expectation");
  const calm = bitsOf("success", "warning", "advice");
  const floor = new Float64Array(signals.length);
  let carried = 0;
  for (let at = 0; at < signals.length; at++) {
    const bits = signals[at] as number;
    const rarity = 1 / Math.sqrt(repeats[at] as number);
    const own = (bits & strong ? 0.072 : bits & weak ? 0.006 : 0.0012) * (bits & calm ? 0.3 : 1) * rarity;
    const last = signals.length - at <= 3 ? 0.06 : 0;
    floor[at] = Math.max(own, carried * rarity, last);
    carried = Math.max(own * 0.5, carried * 0.75);
  }
  return floor;
}

/** A cause is a run of lines, so each line lends some of its score to those after it, and a little to those before. */
function spread(scores: Float64Array): Float64Array {
  const result = scores.slice();
  for (const [step, share] of [
    [1, 0.5],
    [-1, 0.3],
  ] as const) {
    let level = 0;
    for (let at = step > 0 ? 0 : scores.length - 1; at >= 0 && at < scores.length; at += step) {
      result[at] = (result[at] as number) + share * level;
      level = (level + (scores[at] as number)) / 2;
    }
  }
  return result;
}

/** Where a CI runner's own clean-up begins. Nothing from there on is the cause. */
const CLEAN_UP =
  /^(?:Post job cleanup\.|Cleaning up orphan processes|Running after_script|Uploading artifacts for failed job)$/;

/** How likely each line is to be part of a failure's cause: 0 for none, and about 1 for the surest. */
export function scoreLines(lines: readonly Line[], trees: Trees): Float64Array {
  const cleanUp = lines.findIndex((line) => CLEAN_UP.test(line.text));
  const job = cleanUp > 0 ? lines.slice(0, cleanUp) : lines;
  const features = featuresOf(job);
  const floor = floorOf(features);
  const scores = new Float64Array(lines.length);
  scores.set(spread(predict(trees, features.columns, job.length).map((score, at) => score + (floor[at] as number))));
  for (const at of foreignFrames(job)) scores[at] = (scores[at] as number) * 0.1;
  for (let at = job.length; at < lines.length; at++) scores[at] = lines[at]?.text.startsWith("##[error]") ? 0.3 : 0;
  return scores;
}
