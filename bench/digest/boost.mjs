// Gradient-boosted trees with logistic loss, on byte-valued features.
const SETTINGS = { rounds: 260, depth: 5, rate: 0.07, featureShare: 0.2, rowShare: 0.6, lambda: 8, minHessian: 1.5 };

/** A seeded generator, so that a fit can be repeated exactly. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

function bestSplit(columns, candidates, rows, gradient, hessian, total) {
  const best = { gain: 0, feature: 0, threshold: 255 };
  const score = (g, h) => (g * g) / (h + SETTINGS.lambda);
  const bins = new Float64Array(512);
  for (const feature of candidates) {
    const column = columns[feature];
    bins.fill(0);
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      const bin = column[row] << 1;
      bins[bin] += gradient[row];
      bins[bin + 1] += hessian[row];
    }
    for (let threshold = 0, g = 0, h = 0; threshold < 255; threshold++) {
      g += bins[2 * threshold];
      h += bins[2 * threshold + 1];
      if (h < SETTINGS.minHessian || total.h - h < SETTINGS.minHessian) continue;
      const gain = score(g, h) + score(total.g - g, total.h - h) - score(total.g, total.h);
      if (gain > best.gain) Object.assign(best, { gain, feature, threshold });
    }
  }
  return best;
}

/** Fits trees in the form that the digest's scorer reads, on the given `rows` of the columns. */
export function boost({ columns, labels, weights }, rows) {
  const { rounds, depth, rate, featureShare, rowShare, lambda } = SETTINGS;
  const random = seeded(1);
  const splits = 2 ** depth - 1;
  const trees = { depth, bias: -4000, features: [], thresholds: [], leaves: [] };
  const sums = new Float64Array(labels.length).fill(trees.bias / 1000);
  const [gradient, hessian] = [new Float64Array(labels.length), new Float64Array(labels.length)];
  for (let round = 0; round < rounds; round++) {
    for (const row of rows) {
      const p = 1 / (1 + Math.exp(-sums[row]));
      gradient[row] = (p - labels[row]) * weights[row];
      hessian[row] = p * (1 - p) * weights[row];
    }
    const candidates = [...columns.keys()].filter(() => random() < featureShare);
    const members = [Int32Array.from(rows).filter(() => random() < rowShare)];
    const [features, thresholds, leaves] = [[], [], []];
    for (let node = 0; node < 2 * splits + 1; node++) {
      const total = { g: 0, h: 0 };
      for (const row of members[node]) {
        total.g += gradient[row];
        total.h += hessian[row];
      }
      if (node >= splits) {
        leaves.push(Math.round(1000 * rate * Math.max(-3, Math.min(3, -total.g / (total.h + lambda)))) || 0);
        continue;
      }
      const { feature, threshold } = bestSplit(columns, candidates, members[node], gradient, hessian, total);
      features.push(feature);
      thresholds.push(threshold);
      members.push(members[node].filter((row) => columns[feature][row] <= threshold));
      members.push(members[node].filter((row) => columns[feature][row] > threshold));
    }
    for (const row of rows) {
      let node = 0;
      while (node < splits) node = 2 * node + (columns[features[node]][row] > thresholds[node] ? 2 : 1);
      sums[row] += leaves[node - splits] / 1000;
    }
    trees.features.push(...features);
    trees.thresholds.push(...thresholds);
    trees.leaves.push(...leaves);
  }
  return trees;
}
