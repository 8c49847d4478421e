import { expect, it } from "vitest";
import { lines, scratchStore } from "../../test/scratch-store.ts";

async function transformed(output, ...steps) {
  const { store } = scratchStore();
  const { id } = await store.ingest({ command: "./report", output, exitCode: 0 });
  return (await store.transform(id, steps)).items;
}

const IDS = '{"id":1234567890123456790,"id2":[1.10]}\n{"id":1234567890123456789,"a":1,"a":2}\n';
const SIZES = "900K\ta\n1.5G\tb\n0\tempty\n512M\tc\n";

it.each([
  [IDS, ["json=id", "sort"], ["1234567890123456789", "1234567890123456790"]],
  [IDS, ["json=id", "unique", "count"], ["2"]],
  [IDS, ["json=id", "min"], ["1234567890123456789"]],
  [IDS, ["json=id", "sum"], ["2469135780246913579"]],
  [IDS, ["json=id", "mean"], ["1234567890123456789.5"]],
  [IDS, ["json=id2"], ["[1.10]"]],
  [IDS, ["json=a"], ["2"]],
  [IDS, ["json=id.value"], []],
  [SIZES, ["max"], ["1.5G"]],
  [SIZES, ["exclude=K", "sum"], ["2G"]],
  [SIZES, ["sort", "column=2"], ["empty", "a", "c", "b"]],
  ["took 900 ms\ntook 1m30s\ntook 2.1s\n", ["sum"], ["93s"]],
  ["00:01:30\n1:00:00.5\n", ["sum"], ["3690.5s"]],
  ["−5\n-$2.50\n$10\n", ["sum"], ["2.5"]],
  ["$250\n($1,000.50)\nrent $ (100)\n", ["sum"], ["-850.5"]],
  ["adds (12ms)\nsaves 3ms (2)\n", ["sum"], ["15ms"]],
  ["12 M src/a.ts\n3 files\n0.1\n0.2\n", ["sum"], ["15.3"]],
  ['name,amount\n"Smith, Ann",100\nBob,50\n"Lee, 3rd",7\n', ["column=2:,", "sum"], ["157"]],
  ['"two\nlines; ""x""";1\n5" pipe;2\n', ["column=2:;"], ["1", "2"]],
  ['"stray\t1\nplain\t2\n"a\tb"\t3\n', ["column=2:\t"], ["1", "2", "3"]],
])("reads numbers and cells as they are written: %j %j", async (output, steps, rows) => {
  expect(await transformed(output, ...steps)).toEqual(rows);
});

it.each([
  "5ms\n3MB\n",
  "500m\n2\n",
  "3kg\n20g\n",
  "1.234,50 €\n2,5\n",
  "250\n(100)\n",
  "Rent (1,200.00)\n",
  "5\n100-\n",
])("refuses to add numbers that it cannot be sure of: %j", async (output) => {
  await expect(transformed(output, "sum")).rejects.toThrow(/cannot be compared|decimal comma|positive or negative/);
});

it("gives a long number's digits in the shape of JSON, and a quoted cell whole in a table's counts", async () => {
  const { store } = scratchStore();
  const digestOf = async (output) => (await store.ingest({ command: "./report", output, exitCode: 0 })).text;
  expect(await digestOf(lines(2000, () => '{"id":1234567890123456789}'))).toContain("such as 1234567890123456789");
  expect(await digestOf(`id;who\n${lines(2000, (n) => `${n};"Lee; Ann"`)}`)).toContain("who: Lee; Ann 2000");
});
