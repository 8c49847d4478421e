// Whether memory is silent when it should be, brings back what is needed, and notices claims on the same subject.
// Usage: node bench/memory-quality.mjs --conversations DIR [--baseline CHECKOUT] [--errors] PROJECT…
// Each PROJECT is a checkout, named as its labels are in memory-labels/. CHECKOUT is a built release to compare with.
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { parseCommand } from "@x/core/shell";
import * as current from "@x/memory-governance";
import { conversationsIn, typedMessages } from "./conversations.mjs";
import { report, share } from "./measure.mjs";
import { labelsOf, rulesIn } from "./memory-rules.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { conversations: { type: "string" }, baseline: { type: "string" }, errors: { type: "boolean" } },
});
const conversations = conversationsIn(values.conversations);
const messages = typedMessages(conversations);
const calls = conversations.flatMap((one) => one.messages.flatMap((message) => message.calls ?? []));
const wordsIn = (line) =>
  parseCommand(line, { isKnown: () => true }).calls.map(({ words }) => words.map(({ value }) => value));
const commands = [...new Set(calls.flatMap(({ command }) => command ?? []))].map(wordsIn);
const failures = conversations.flatMap((one) => one.messages.filter(({ exitCode }) => exitCode));
const library = (checkout) => import(pathToFileURL(join(checkout, "packages/memory-governance/dist/index.js")));
const baseline = values.baseline && (await library(values.baseline));

/** A memory that holds the rules, and the id of each by its key. */
function load({ openMemory }, rules, whens = [], review = "tiered") {
  const memory = openMemory({ review });
  const steps = rules.map(({ key, claim }) => {
    const words = whens.find((label) => label.key === key)?.text.split("; ");
    return { action: "add", proposal: { claim, when: words && { words } }, source: { channel: "person" } };
  });
  const outcomes = memory.apply(steps);
  return { memory, ids: new Map(rules.map(({ key }, at) => [key, outcomes[at].record?.id])) };
}

function noted(passes, what) {
  if (!passes && values.errors) console.log(what);
  return passes;
}

async function injection({ memory, ids }, labels) {
  const given = async (text) => (await memory.relevant(text)).items;
  const acts = (activity) => memory.forActivity(activity).length > 0;
  return {
    "unrelated messages with an injection": await share(messages, async ({ text }) => (await given(text)).length > 0),
    "needed rules brought back": await share(
      labels.filter(({ type }) => type === "ask"),
      async ({ key, text }) =>
        noted(
          (await given(text)).some(({ id }) => id === ids.get(key)),
          `missed ${key}: ${text}`,
        ),
    ),
    ...(memory.forActivity && {
      "unrelated commands with one": await share(commands, (command) => acts({ commands: command })),
      "and with a stop": await share(commands, (command) =>
        memory.forActivity({ commands: command }).some(({ forbids }) => forbids),
      ),
      "unrelated failures with one": await share(failures, ({ text }) => acts({ error: text })),
    }),
  };
}

async function subjects(code, rules, labels, strangers) {
  const { memory, ids } = load(code, rules, [], "auto");
  const tiered = load(code, rules).memory;
  const preview = (claim) => memory.preview([{ action: "add", proposal: { claim }, source: { channel: "agent" } }])[0];
  const beside = ({ conflicts, similar }) => [...conflicts, ...similar];
  const pairs = labels.filter(({ type }) => type === "against" || type === "same");
  const contradictions = pairs.filter(({ type }) => type === "against");
  return {
    "shown together": await share(pairs, ({ key, text }) =>
      noted(
        beside(preview(text)).some(({ id }) => id === ids.get(key)),
        `apart ${key}: ${text}`,
      ),
    ),
    "contradictions saved unasked, from the user": await share(contradictions, ({ text }) => {
      const claim = `Remember that ${text}`;
      const source = { channel: "user", userMessages: [claim] };
      return tiered.preview([{ action: "add", proposal: { claim }, source }])[0].outcome === "saved";
    }),
    "from an agent in auto mode": await share(contradictions, ({ text }) => preview(text).outcome === "saved"),
    "other projects' rules held beside one": await share(strangers, ({ claim }) => beside(preview(claim)).length > 0),
  };
}

const [injections, relations] = [[], []];
for (const folder of positionals) {
  const project = basename(folder);
  const rules = rulesIn(folder);
  const labels = labelsOf(project);
  const lost = labels.find(({ key }) => !rules.some((rule) => rule.key === key));
  if (lost) throw new Error(`${project} has no rule ${lost.key}. Check out the commit that its labels name.`);
  const strangers = positionals.filter((other) => other !== folder).flatMap(rulesIn);
  const whens = labels.filter(({ type }) => type === "when");
  for (const [build, code] of Object.entries({ ...(baseline && { baseline }), current })) {
    const row = { project, rules: rules.length, build };
    injections.push({ ...row, ...(await injection(load(code, rules), labels)) });
    relations.push({ ...row, ...(await subjects(code, rules, labels, strangers)) });
  }
  const row = { project, rules: rules.length, build: "current, with when" };
  injections.push({ ...row, ...(await injection(load(current, rules, whens), labels)) });
}
report("Injection (targets: at most 20% of unrelated messages; needed rules no lower than the baseline)", injections);
report("Contradictions and repeats (targets: 75% shown together; none saved unasked)", relations);
