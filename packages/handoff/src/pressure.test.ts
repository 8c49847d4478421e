import { expect, test } from "vitest";
import { readPressure } from "./index.ts";

function noticedAt(readings, options?) {
  let stored = "null";
  return readings.filter((usage) => {
    const { state, notice } = readPressure(JSON.parse(stored) ?? undefined, usage, options);
    stored = JSON.stringify(state);
    return notice;
  });
}

test("each band gives one notice, even if usage dips and returns", () => {
  expect(noticedAt([10, 30, 35, 52, 40, 55, 71, 99])).toEqual([30, 52, 71]);
});

test("a leap over several bands gives one notice, and a cut starts afresh", () => {
  expect(noticedAt([75, 55])).toEqual([75]);
  expect(readPressure(undefined, { tokens: 31, window: 100 }).notice).toMatch(/^Context is 31% full/);
});

test("unknown usage is silent and forgets nothing", () => {
  expect(
    noticedAt([31, null, undefined, Number.NaN, { tokens: null, window: 9 }, { tokens: 9, window: 0 }, 32]),
  ).toEqual([31]);
});

test("bands can be set in any order, or turned off", () => {
  expect(noticedAt([30, 60, 90], { bands: [90, 60] })).toEqual([60, 90]);
  expect(noticedAt([99], { bands: [] })).toEqual([]);
});
