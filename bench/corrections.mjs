// Precision and recall of the detector of stated rules, beside a keyword baseline. All labels are a model's.
// Usage: node bench/corrections.mjs [--conversations DIR] [--baseline CHECKOUT] [--errors]
// DIR holds the recorded conversations. CHECKOUT is a built release to compare with.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { openMemory } from "@x/memory-governance";
import { findRules } from "@x/memory-governance/internal";
import { conversationsIn, typedMessages } from "./conversations.mjs";
import { report } from "./measure.mjs";

const { values } = parseArgs({
  options: { conversations: { type: "string" }, baseline: { type: "string" }, errors: { type: "boolean" } },
});
const linesOf = (path) => readFileSync(new URL(path, import.meta.url), "utf8").split(/\r?\n/);

function written(part) {
  return linesOf(`../packages/memory-governance/test/fixtures/corrections/${part}.txt`)
    .filter((line) => /^[+-] /.test(line))
    .map((line) => ({ isRule: line[0] === "+", text: line.slice(2).replaceAll("\\n", "\n") }));
}

function recorded(folder) {
  const rules = new Set(linesOf("memory-labels/stated-rules.txt"));
  return typedMessages(conversationsIn(folder)).map(({ key, text }) => ({ isRule: rules.has(key), text }));
}

const methods = {
  keywords: (text) => /\b(?:always|never|don'?t|do not|prefer|remember|instead of|from now on|stop)\b/i.test(text),
  proposed: (text) => findRules(text).length > 0,
  "saved unasked": (text) =>
    openMemory()
      .learn(text)
      .some(({ outcome }) => outcome === "saved"),
};
if (values.baseline) {
  const baseline = await import(pathToFileURL(join(values.baseline, "packages/memory-governance/dist/index.js")));
  methods["proposed by the baseline"] = (text) => baseline.findRules(text).length > 0;
}

const sets = {
  ...(values.conversations && { "real messages": recorded(values.conversations) }),
  "model-written, for tuning": written("tuning"),
  "model-written, second set": written("held-out"),
};
const rows = Object.entries(sets).flatMap(([set, messages]) => {
  const rules = messages.filter(({ isRule }) => isRule).length;
  for (const { isRule, text } of values.errors ? messages : []) {
    if (isRule === methods.proposed(text)) continue;
    console.log(`${set}, ${isRule ? "missed" : "wrong"}: ${JSON.stringify(findRules(text)[0]?.quote ?? text)}`);
  }
  return Object.entries(methods).map(([method, takes]) => {
    const taken = messages.filter(({ text }) => takes(text));
    const right = taken.filter(({ isRule }) => isRule).length;
    return { set, messages: messages.length, rules, method, taken: taken.length, right };
  });
});
report("Messages taken as stating a lasting rule", rows);
