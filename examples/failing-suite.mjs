// A test suite with one real bug among much noise. Try: waymark run -- node --test examples/failing-suite.mjs
import assert from "node:assert/strict";
import { test } from "node:test";

const isLeapYear = (year) => year % 4 === 0 && year % 100 !== 0;
const daysInFebruary = (year) => (isLeapYear(year) ? 29 : 28);

for (let year = 1800; year <= 2300; year++) {
  test(`February ${year}`, () => {
    assert.equal(daysInFebruary(year), new Date(Date.UTC(year, 2, 0)).getUTCDate());
  });
}
