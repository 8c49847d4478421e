import fc from "fast-check";
import { expect, it } from "vitest";
import { compactResult } from "./index.ts";

const range = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const FOLDER = "/home/dev/shop/packages/checkout/";

it("names each file of a search once, keeps context lines, and leaves other lines outside the files", () => {
  const hits = ["cart-1-a.ts", "tax.ts"].flatMap((file) => [
    ...range(4, (n) => `${FOLDER}${file}:${n + 10}:  total(${n})`),
    `${FOLDER}${file}-14-  // after`,
    "--",
  ]);
  const rows = [...range(4, (n) => `${n + 10}:  total(${n})`), "14-  // after"];
  expect(compactResult([...hits, "rg: x: Permission denied"].join("\n"))).toEqual({
    whole: true,
    text: [`In ${FOLDER}`, "cart-1-a.ts", ...rows, "tax.ts", ...rows, "", "rg: x: Permission denied"].join("\n"),
  });
});

it("keeps every file of a long search, and counts the lines that it leaves out", () => {
  const hits = [
    ...range(900, (n) => `src/big.ts:${n + 1}:const value${n} = total(${n});`),
    "src/rare.ts:7:total(rare)",
  ];
  const { text, whole } = compactResult(hits.join("\n"), { budget: 2000 });
  const shown = text.match(/^\d+:const/gm).length;
  expect(whole).toBe(false);
  expect(text).toContain(`[${900 - shown} more lines]\nsrc/rare.ts:7:total(rare)`);
  expect(text.length).toBeLessThan(2000);
});

it("shortens a list of paths in such a way that each can be put together again", () => {
  const name = fc.constantFrom("components", "src", "a", "index.ts", "long-folder-name");
  const path = fc.array(name, { minLength: 1, maxLength: 4 }).map((parts) => FOLDER + parts.join("/"));
  const holds = (paths) => {
    const [head, ...rows] = compactResult(paths.join("\n")).text.split("\n");
    let folder = "";
    const rebuilt = rows.flatMap((row) => {
      if (row.endsWith("/")) folder = row;
      return row.endsWith("/") ? [] : head.slice(3) + (row.startsWith("  ") ? folder + row.slice(2) : row);
    });
    expect(rebuilt).toEqual(paths);
  };
  fc.assert(fc.property(fc.array(path, { minLength: 14 }), holds), { seed: 1 });
});

it("takes the layout out of JSON and changes no value, however large a number is", () => {
  const json = JSON.stringify(
    range(20, (n) => ({ id: n, title: ' a  "b" ' })),
    null,
    4,
  ).replace("19", "12345678901234567891");
  const { text, whole } = compactResult(json);
  expect(whole).toBe(true);
  expect(text).toContain('{"id":12345678901234567891,"title":" a  \\"b\\" "}');
});

it("cuts the long lists of large JSON, which stays JSON and says how much is missing", () => {
  const data = { items: range(500, (id) => ({ id, tags: range(3, String), body: "x".repeat(900) })), next: "page-2" };
  const { items, next } = JSON.parse(compactResult(JSON.stringify(data)).text);
  expect(next).toBe("page-2");
  expect(items.at(-1)).toBe(`…[${500 - (items.length - 1)} more items]`);
  expect(items[0].tags).toEqual(["0", "1", "2"]);
});

it("leaves logs with times alone, and cuts prose only when asked", () => {
  const log = range(2000, (n) => `12:30:${n}:worker started`).join("\n");
  expect(compactResult(log)).toBeUndefined();
  expect(compactResult(log, { cutProse: true }).text).toMatch(
    /^12:30:0:[\s\S]*left out, in lines \d+-\d+\]\n[\s\S]*:1999:/,
  );
});
