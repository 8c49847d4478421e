import { expect, test } from "vitest";
import { createSessionIndex } from "../index.ts";

const turn = (id, text, more = {}) => ({
  id,
  session: id,
  timestamp: "2026-03-01T09:00:00Z",
  role: "user",
  text,
  ...more,
});
function ids(turns, query) {
  const index = createSessionIndex();
  index.add(turns);
  return index.search(query).items.map(({ id }) => id);
}

test("words match in other forms, inside identifiers and in Chinese, and nothing else matches", () => {
  const turns = [turn("a", "We retried in parseHttpUrl"), turn("b", "缓存失效了"), turn("c", "a merge conflict")];
  expect(["retry", "http url", "缓存", "configuration", "", "the", "(*["].map((query) => ids(turns, query))).toEqual([
    ["a"],
    ["a"],
    ["b"],
    [],
    [],
    [],
    [],
  ]);
});

test("an answer is found by its question, below it, even when sessions interleave", () => {
  const turns = [
    turn("q", "Which database?", { session: "s", role: "assistant" }),
    turn("other", "Lunch"),
    turn("a", "Postgres", { session: "s" }),
  ];
  expect(ids(turns, "database")).toEqual(["q", "a"]);
});

test("a phrase and a date each decide between equal turns", () => {
  expect(ids([turn("a", "cache key rotation"), turn("b", "key rotation cache")], "cache key")[0]).toBe("a");
  const turns = [turn("may", "deploy", { timestamp: "2026-05-08T10:00:00Z" }), turn("march", "deploy")];
  for (const date of ["in May", "on 8 May 2026", "2026-05-08"]) expect(ids(turns, `deploy ${date}`)[0]).toBe("may");
  expect(ids(turns, "we may deploy")[0]).toBe("march");
});

test("turns added between searches are found, across segments, and the rest are counted", () => {
  const index = createSessionIndex();
  const turns = Array.from({ length: 2500 }, (_, n) => turn(`t${n}`, `common w${n}x`));
  for (const end of [1000, 1024, 2500]) {
    index.add(turns.slice(0, end));
    expect(index.search("common", { limit: 3 }).omitted).toBe(end - 3);
    for (const n of [0, 999, end - 1])
      expect(index.search(`w${n}x`).items).toMatchObject([{ id: `t${n}`, matched: [`w${n}x`] }]);
  }
});

test("a bad turn is named and adds nothing; hits are masked", () => {
  const index = createSessionIndex();
  const good = turn("a", `key ${["ghp", "a1B2".repeat(9)].join("_")}`);
  expect(() => index.add([good, turn("b", "x", { timestamp: "soon" })])).toThrow("Turn 2 has no ISO timestamp");
  expect(index.search("key").items).toEqual([]);
  index.add([good]);
  expect(JSON.stringify(index.search("key"))).toMatch(/^(?!.*ghp_).*masked/);
});
