import { readTree, scratchDir, scratchProject } from "@x/test-fixtures";
import { expect, test } from "vitest";

const FILES = {
  ".pi/memory/MEMORY.md": "- The cache is warm.\n- Logs rotate daily.\n",
  "docs/adr/0001-tabs.md": "# 1. Tabs\n\n## Context\n\nFiles differ.\n\n## Decision\n\nUse tabs.\n",
};

test("import previews, then adds candidates that are approved in bulk, and a second run changes nothing", () => {
  const { waymark, json, home } = scratchProject(FILES);
  expect(waymark(["memory", "import", "--dry-run"]).stdout).toMatch(
    /Would add 2 candidates[\s\S]*Would add 1 decision/,
  );
  expect(json(["memory", "import", "--yes"])).toMatchObject({
    items: [{ claim: "The cache is warm.", status: "candidate" }, { ref: ".pi/memory/MEMORY.md:2" }],
    decisions: { items: [{ outcome: "added", context: "Tabs" }] },
  });
  json(["memory", "approve", "--all", "--from", "import", "--yes"]);
  expect(waymark(["memory", "context"]).stdout).toContain("Logs rotate daily.");
  const stored = readTree(home);
  expect(waymark(["memory", "import", "--yes"]).stdout).toMatch(/Added 0 candidates[\s\S]*Added 0 decisions/);
  expect(readTree(home)).toEqual(stored);
});

test("decisions that were only found wait for a person, and one that is named does not come in as notes", () => {
  const { waymark, json } = scratchProject(FILES);
  expect(waymark(["memory", "import"]).stdout).toContain("add --yes");
  waymark(["memory", "import", "--yes"], { env: { CODEX_THREAD_ID: "t" } });
  expect(json(["dec", "list"]).items).toEqual([]);
  expect(json(["memory", "import", "docs/adr/0001-tabs.md"])).toMatchObject({
    items: [],
    decisions: { items: [{ outcome: "added" }] },
  });
  expect(json(["memory", "reject", "--all", "--from", "import", "--yes"]).items).toHaveLength(2);
});

test("a path that is missing or not understood stops the import before anything is written", () => {
  const { waymark, json } = scratchProject({
    ...FILES,
    "a.json": '{"a": 1}',
    "b.json": '[\n{\n"a": ',
    "a.png": Buffer.from([137, 0, 0, 0]),
  });
  for (const [path, cause] of [
    ["nowhere", "no file or folder"],
    ["a.json", "holds no memory"],
    ["b.json", "neither valid JSON"],
    ["a.png", "not a text file"],
    [scratchDir(), "holds no memory"],
  ])
    expect(waymark(["memory", "import", ".", path])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
  expect([json(["memory", "inbox"]).items, json(["dec", "list"]).items]).toEqual([[], []]);
});
