import { join } from "node:path";
import { scratchDir, scratchRepo } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { openNavigator, renderSearch } from "./index.ts";

it("opens the whole repository around cwd, and lets the reader word a hint", async () => {
  const root = scratchRepo({ "a/one.txt": "needle\n", "b/two.txt": "needle\n" });
  const nav = openNavigator({ cwd: join(root, "a"), home: scratchDir() });
  const found = await nav.search("needle", { limit: 1 });
  await nav.close();
  expect(found.files).toBe(2);
  expect(renderSearch(found)).toContain("raise the limit");
  expect(renderSearch(found, { wordHint: ({ kind }) => kind })).toContain("; nav.more-matches]");
});
