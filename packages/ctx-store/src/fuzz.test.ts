import { WaymarkError } from "@x/core";
import fc from "fast-check";
import { expect, it } from "vitest";
import { lines, scratchStore, size } from "../test/scratch-store.ts";
import { purposeOf } from "./command/purpose.ts";
import { describeJson } from "./digest/json-shape.ts";
import { STEPS } from "./retrieve/steps.ts";

const RUNS = { seed: 11, numRuns: 300 };
const textOf = (pieces: string[]) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ maxLength: 2 })), { maxLength: 8 })
    .map((all) => all.join(""));
const onlyNamedFaults = (error) => expect(error).toBeInstanceOf(WaymarkError);

it("any range or step gives a bounded answer or a named fault", async () => {
  const { store } = scratchStore();
  const output = lines(300, (n) => (n % 2 ? `{"a":{"b":[${n}]}}` : `GET /item/${n} ${n * 1.5}`));
  const { id } = await store.ingest({ command: "serve", output, exitCode: 0 });
  const argument = textOf(["-", "0", "1", "299", "1e9", ".", "a", "b", "[0]", "__proto__", "(", ",", ":"]);
  const step = fc.tuple(fc.constantFrom(...Object.keys(STEPS), "constructor"), argument).map((pair) => pair.join("="));
  const fits = ({ items }) => expect(size(items.map((item) => item.text ?? item).join("\n"))).toBeLessThanOrEqual(600);
  await fc.assert(
    fc.asyncProperty(argument, fc.array(step, { minLength: 1, maxLength: 3 }), async (range, steps) => {
      await store.show(id, { range, budget: 600 }).then(fits, onlyNamedFaults);
      await store.transform(id, steps, { budget: 600 }).then(fits, onlyNamedFaults);
    }),
    RUNS,
  );
});

it("the shape of any JSON, whole or cut, fits its budget", () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue()), fc.nat(), fc.boolean(), (value, at, cut) => {
      const text = JSON.stringify(value);
      const rows = describeJson(cut ? text.slice(0, at % text.length) : text, 400, cut);
      if (!cut) expect(rows).toBeDefined();
      expect(size(rows?.join("\n") ?? "")).toBeLessThanOrEqual(400);
    }),
    RUNS,
  );
});

it("no shell text makes a check whose status is hidden look like one that counts", async () => {
  const shell = textOf(["(", ")", "$(", "`", "'", '"', "<<", "\n", "|", "&&", ";", "{", "if ", "cat x", " "]);
  await fc.assert(
    fc.asyncProperty(shell, async (noise) => {
      expect(await purposeOf(noise, false)).toHaveProperty("reading");
      expect((await purposeOf(`npm test || echo '${noise.replaceAll("'", "")}'`, false)).hidden).toBeTruthy();
    }),
    RUNS,
  );
});
