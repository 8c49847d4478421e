import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { TOKEN } from "../../test/setup.ts";
import { openMemory } from "../index.ts";
import { findRules } from "../internal/index.ts";

const labelled = readFileSync(new URL("../../test/fixtures/corrections/tuning.txt", import.meta.url), "utf8")
  .split(/\r?\n/)
  .filter((line) => /^[+-] /.test(line))
  .map((line) => ({ isRule: line[0] === "+", text: line.slice(2).replaceAll("\\n", "\n") }));

it("takes no remark, question, pasted text or instruction for the task as a rule", () => {
  expect(labelled.filter(({ isRule, text }) => !isRule && findRules(text).length > 0)).toEqual([]);
});

it("finds the rules that have a cue, which are about half of those that people state", () => {
  const rules = labelled.filter(({ isRule }) => isRule);
  expect(rules.filter(({ text }) => findRules(text).length > 0).length / rules.length).toBeGreaterThan(0.45);
});

it("saves a plain rule, and lets a correction wait with the whole sentence as evidence", () => {
  const [correction, plain] = openMemory().learn("No, we use vitest here, not jest. Never commit to main.");
  expect(plain).toMatchObject({ outcome: "saved", record: { claim: "Never commit to main." } });
  expect(correction).toMatchObject({
    outcome: "waiting",
    record: {
      claim: "We use vitest here, not jest.",
      kind: "correction",
      provenance: { channel: "user" },
      evidence: [{ kind: "quote", excerpt: "No, we use vitest here, not jest." }],
    },
  });
});

it("refuses a rule that holds a secret, and goes on to the next", () => {
  const outcomes = openMemory().learn(`Always use ${TOKEN} for releases. Never commit to main.`);
  expect(outcomes.map(({ outcome }) => outcome)).toEqual(["refused", "saved"]);
});

it("quotes only words that are in the message, whatever it is given", () => {
  let seed = 7;
  const pick = (items) => {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length];
  };
  const pieces = [...labelled.map(({ text }) => text), "```", "\n\n", '"', "<a>", "</a>", "\0", "no, ".repeat(500)];
  for (let round = 0; round < 300; round++) {
    const message = Array.from({ length: 4 }, () => pick(pieces)).join(pick([" ", "\n", "\r\n"]));
    for (const { quote } of findRules(message)) expect(message.replace(/\s+/g, " ")).toContain(quote);
  }
});
