import { expect, it } from "vitest";
import { withDeferred, withShortEntries } from "./listings.ts";

it("shortens only the entries that are named, to whole sentences, and keeps an agent's tools", () => {
  const long = `It looks, e.g. For files. ${"It goes on and on. ".repeat(30)}\nTRIGGER on a second line.`;
  const listing = `Agents:\n- Explore: ${long} (Tools: Read)\n- mine: ${long}\n\nThe end.`;
  const kept = `It looks, e.g. For files.${" It goes on and on.".repeat(14)}`;
  expect(withShortEntries(listing, ["Explore"])).toBe(
    `Agents:\n- Explore: ${kept} (Tools: Read)\n- mine: ${long}\n\nThe end.`,
  );
});

it("names a deferred tool once, and only among those that have become available", () => {
  const heading = "These are now available via ToolSearch:";
  expect(withDeferred(`${heading}\nB`, ["A"])).toBe(`${heading}\nA\nB`);
  expect(withDeferred(`${heading}\nB`, ["A", "B"])).toBe(`${heading}\nB`);
  expect(withDeferred("These are no longer available:\nB", ["A"])).toBe("These are no longer available:\nB");
});
