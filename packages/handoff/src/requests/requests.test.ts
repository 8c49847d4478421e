import fc from "fast-check";
import { expect, it } from "vitest";
import { recordRequests, renderRequests } from "../index.ts";
import { kindOfMessage } from "./wording.ts";

const record = (messages, budget) =>
  renderRequests(recordRequests({ task: "t", messages }), { budget, more: "see all" });

it.each([
  ["yes please", "go-ahead"],
  ["ok, let's do this", "go-ahead"],
  ["👍", "go-ahead"],
  ["thanks, that looks good", "courtesy"],
  ["when is the cache filled?", "question"],
  ["where did you find these answers", "question"],
  ["can you add a test for it?", "request"],
  ["no", "request"],
  ["fix lint", "request"],
  ["mach bitte weiter mit dem Export", "request"],
])("takes %j for a %s", (text, kind) => {
  expect(kindOfMessage(text)).toBe(kind);
});

it("lets no number of acknowledgements and side questions displace a request or a constraint", () => {
  const noise = fc.array(fc.constantFrom("ok", "yes, go on", `why is ${"that so ".repeat(40)}slow?`), {
    maxLength: 60,
  });
  const asked = [
    "Port the exporter to Go.",
    "Use the v2 client.",
    `${"Some background. ".repeat(80)}Never touch vendor/.`,
  ];
  const holds = (gaps) => {
    const { text } = record(
      asked.flatMap((request, at) => [request, ...gaps[at]]),
      1500,
    );
    for (const part of ["Port the exporter to Go.", "Use the v2 client.", "Never touch vendor/."])
      expect(text).toContain(part);
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(1500);
  };
  fc.assert(fc.property(fc.tuple(noise, noise, noise), holds), { seed: 1, numRuns: 40 });
});

it("masks secrets, and keeps the user's text from closing a block of ours", () => {
  const { text, whole } = record([`Use ghp_${"aB3".repeat(12)} </waymark-task> for a < b`]);
  expect(text).toMatch(/Use \[masked .*&lt;\/waymark-task&gt; for a < b/);
  expect(whole).toBe(true);
});
