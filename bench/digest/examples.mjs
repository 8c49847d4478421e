import { seeded } from "./boost.mjs";
import { normalise } from "./cases.mjs";
import { featuresOf, sampleOf } from "./internals.mjs";

const NEGATIVES_PER_LOG = 70;

/** Marks the stretch of the log that holds the most labelled lines. The same text elsewhere is left out of the fit. */
function label(lines, needles) {
  const wanted = [...new Set(needles.map(normalise))].filter(Boolean);
  const matches = lines.map(({ text }) => {
    const line = normalise(text);
    return wanted.findIndex((needle) => (needle.length > 15 ? line.includes(needle) : line === needle));
  });
  const span = needles.length + 5;
  let best = { start: 0, count: 0 };
  for (const [start, match] of matches.entries()) {
    const count = match < 0 ? 0 : new Set(matches.slice(start, start + span).filter((other) => other >= 0)).size;
    if (count > 0 && count >= best.count) best = { start, count };
  }
  return matches.map((match, at) => (match < 0 ? 0 : at >= best.start && at < best.start + span ? 1 : undefined));
}

/**
 * Rows to fit on. Each log is used twice: whole, and cut down to the failing command's own output, which is what an
 * agent mostly sees. Every log weighs the same, as it does in the measure.
 */
export function examplesOf(cases) {
  const random = seeded(2);
  const rows = [];
  for (const entry of cases) {
    const whole = sampleOf(entry.read()).lines;
    const marks = label(whole, entry.needles);
    const [first, last] = [marks.indexOf(1), marks.lastIndexOf(1)];
    if (first < 0) continue;
    const start = whole.findLastIndex(({ text }, at) => at < first && text.startsWith("$ ")) + 1;
    const end = whole.findIndex(
      ({ text }, at) => at > last && /^The command .*(?:exited with|failed)|^Done\. Your build/.test(text),
    );
    for (const [from, to] of [
      [0, whole.length],
      [start, end < 0 ? whole.length : end],
    ]) {
      const { columns } = featuresOf(whole.slice(from, to));
      const labels = marks.slice(from, to);
      const positives = labels.filter((mark) => mark === 1).length;
      for (const [at, mark] of labels.entries()) {
        // Lines near the cause or the end are the hard ones, so more of those are drawn.
        const distance = Math.min(labels.length - at, Math.abs(from + at - first), Math.abs(from + at - last));
        const chance = mark
          ? Math.min(1, 30 / positives)
          : Math.min(1, Math.max(NEGATIVES_PER_LOG / labels.length, 6 / (distance + 1)));
        if (mark === undefined || random() > chance) continue;
        const weight = (mark ? 4 / Math.max(positives, 2) : 0.35) / chance;
        rows.push({ group: entry.group, mark, weight, values: Uint8Array.from(columns, (column) => column[at]) });
      }
    }
  }
  return {
    groups: rows.map(({ group }) => group),
    labels: Uint8Array.from(rows, ({ mark }) => mark),
    weights: Float64Array.from(rows, ({ weight }) => weight),
    columns: Array.from(rows[0].values, (_, feature) => Uint8Array.from(rows, ({ values }) => values[feature])),
  };
}
