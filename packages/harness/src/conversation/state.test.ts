import { expect, it } from "vitest";
import { setUp, textFor } from "../../test/setup.ts";

const read = (path) => ({ id: "call", kind: "read", paths: [path] });
const decide = async (harness) =>
  (await harness.libraries.decisions()).add({
    context: "How to round prices",
    choices: ["Half even", "Half up"],
    chosen: 1,
    maker: "agent",
    files: ["price.js"],
  });

it("marks as told only the records that it showed", async () => {
  const { talk, harness } = setUp({ "price.js": "1" });
  const memory = await harness.libraries.memory();
  const claims = [
    "Refund totals are rounded towards zero.",
    "Gift vouchers expire after eighteen months.",
    "Shipping surcharges apply above thirty kilograms.",
    "Loyalty points accrue once the parcel is delivered.",
    "Wholesale invoices omit consumer tax.",
    "Currency conversion uses yesterday's closing rate.",
  ];
  for (const claim of claims)
    memory.add({ claim, kind: "knowledge", scope: { level: "project", paths: ["price.js"] } });
  const first = textFor(await talk.afterTool(read("price.js")), "model");
  const unshown = claims.filter((claim) => !first.includes(claim.slice(0, 20)));
  expect(unshown).toHaveLength(2);
  const second = textFor(await talk.afterTool(read("price.js")), "model");
  expect(claims.filter((claim) => second.includes(claim.slice(0, 20)))).toEqual(unshown);
});

it.each([{}, { persist: true }])("tells of a file once when reads run side by side, with %j", async (options) => {
  const { talk, harness, workspace } = setUp({ "price.js": "1", "tax.js": "2" }, {}, options);
  await decide(harness);
  const other = options.persist ? workspace.harness().conversation({ id: "one", persist: true }) : talk;
  const round = () =>
    Promise.all([talk.afterTool(read("price.js")), other.afterTool(read("price.js")), other.afterTool(read("tax.js"))]);
  const told = textFor([...(await round()), ...(await round())].flat(), "model");
  expect(told.match(/How to round prices/g)).toHaveLength(1);
});

it("stays read-only when the state cannot be stored", async () => {
  const write = () => {
    throw new Error("The disk is full.");
  };
  const { talk } = setUp({}, {}, { state: { read: () => undefined, write } });
  talk.set({ readOnly: true });
  expect(await talk.beforeTool({ id: "call", kind: "write", paths: ["a"] })).toMatchObject([{ type: "block" }]);
  expect(textFor(await talk.turnEnd(), "user")).toContain("The disk is full.");
});

it("makes in a new process the cut that a handoff promised", async () => {
  const { talk, workspace } = setUp({}, {}, { persist: true });
  await talk.call("waymark_handoff", { brief: "Next, add the locale to the key." });
  const later = () => workspace.harness().conversation({ id: "one", persist: true }).turnEnd();
  expect(await later()).toMatchObject([{ type: "cut", summary: expect.stringContaining("add the locale") }]);
  expect(await later()).toEqual([]);
});
