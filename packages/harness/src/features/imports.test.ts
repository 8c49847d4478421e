import { expect, it } from "vitest";
import { setUp } from "../../test/setup.ts";

const RECORD =
  "# 1. Keep jobs in SQLite\n\n## Status\n\nAccepted\n\n## Context\n\nJobs must survive.\n\n## Decision\n\nUse SQLite.\n";

it("sends decision records to decisions and notes to the inbox, and holds decisions that nobody named", async () => {
  const { harness } = setUp({
    "docs/adr/0001-jobs.md": RECORD,
    "notes.md": "- Deploys go through the staging cluster.\n",
  });
  const found = await harness.imports.apply(await harness.imports.plan());
  expect(found.decisions).toMatchObject([{ outcome: "held" }]);

  const named = await harness.imports.apply(
    await harness.imports.plan({ paths: ["docs/adr/0001-jobs.md", "notes.md"] }),
  );
  expect(named.decisions).toMatchObject([{ outcome: "added" }]);
  expect(named.memory.outcomes).toMatchObject([{ outcome: "waiting" }]);
});
