// Precision and recall of the correction detector on model-labelled messages, beside a keyword baseline.
// Usage: node bench/corrections.mjs [--errors] [TURNS.jsonl…]
// Each TURNS.jsonl holds unlabelled chats as {role, text} lines; the count of user messages that yield a rule is given.
import { readFileSync } from "node:fs";
import { findRules, openMemory } from "@x/memory-governance";
import { report } from "./measure.mjs";

const showsErrors = process.argv.includes("--errors");
const linesOf = (file) => readFileSync(file, "utf8").split(/\r?\n/).filter(Boolean);
const labelled = (part) =>
  linesOf(new URL(`../packages/memory-governance/test/fixtures/corrections/${part}.txt`, import.meta.url))
    .filter((line) => /^[+-] /.test(line))
    .map((line) => ({ isRule: line[0] === "+", text: line.slice(2).replaceAll("\\n", "\n") }));

const methods = {
  keywords: (text) => /\b(?:always|never|don'?t|do not|prefer|remember|instead of|from now on|stop)\b/i.test(text),
  proposed: (text) => findRules(text).length > 0,
  "saved unasked": (text) =>
    openMemory()
      .learn(text)
      .some(({ outcome }) => outcome === "saved"),
};

const rows = ["tuning", "held-out"].flatMap((part) => {
  const messages = labelled(part);
  const rules = messages.filter(({ isRule }) => isRule).length;
  for (const { isRule, text } of showsErrors ? messages : []) {
    if (isRule !== methods.proposed(text))
      console.log(`${part}, ${isRule ? "missed" : "wrong"}: ${JSON.stringify(text)}`);
  }
  return Object.entries(methods).map(([method, takes]) => {
    const taken = messages.filter(({ text }) => takes(text));
    const right = taken.filter(({ isRule }) => isRule).length;
    const figures = { "precision %": (100 * right) / taken.length, "recall %": (100 * right) / rules };
    return { part, messages: messages.length, rules, method, taken: taken.length, right, ...figures };
  });
});
report("Messages taken as stating a lasting rule", rows);

for (const file of process.argv.slice(2).filter((arg) => arg !== "--errors")) {
  const texts = linesOf(file)
    .map(JSON.parse)
    .flatMap(({ role, text }) => (role === "user" ? [text] : []));
  if (showsErrors) for (const { quote } of texts.flatMap(findRules)) console.log(`found: ${quote}`);
  report(
    file,
    Object.entries(methods).map(([method, takes]) => ({
      method,
      messages: texts.length,
      taken: texts.filter(takes).length,
    })),
  );
}
