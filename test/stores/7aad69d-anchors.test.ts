// `home` is what the first release's command wrote while it worked in `repo`.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readFileSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, ROOT, readTree, scratchDir, scratchRepo } from "@x/test-fixtures";
import { expect, it } from "vitest";

const FIXTURES = join(import.meta.dirname, "fixtures/7aad69d-anchors");
/** The release saw only a part of these items, so their old fingerprints may be too weak to call fresh. */
const SEEN_IN_PART = ["src/Basket.kt::Basket", "config/shop.yaml::prod"];
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

function openStore() {
  const files = readTree(join(FIXTURES, "repo"));
  const cwd = scratchRepo(files);
  const home = scratchDir();
  writeFileSync(join(cwd, ".git/waymark-id"), "frozen-anchors\n");
  cpSync(join(FIXTURES, "home"), home, { recursive: true });

  // The release named the default notebook for the worktree's path, so give it the name that it would have here.
  const notebooks = join(home, "repos/frozen-anchors/notebooks");
  const task = `default-${sha256(cwd).slice(0, 8)}`;
  const notebook = join(notebooks, `${sha256(task).slice(0, 24)}.jsonl`);
  renameSync(join(notebooks, "e8a5a21d0e3e6f9c2b27d235.jsonl"), notebook);
  utimesSync(notebook, new Date(), new Date());

  const json = (...args) => {
    const argv = [join(ROOT, "dist/bin/waymark.cjs"), ...args, "--json"];
    return JSON.parse(execFileSync(process.execPath, argv, { cwd, env: { ...process.env, WAYMARK_HOME: home } }));
  };
  return { cwd, files, json };
}

function freshnessByTarget(json) {
  const anchored = json("memory", "list", "--all").items.filter(({ anchors }) => anchors.length);
  const shown = anchored.map(({ id }) => json("memory", "show", id));
  return shown.map(({ anchors, freshness }) => [anchors[0].target, freshness]);
}

it("keeps the release's anchors fresh in every language, until their code changes", () => {
  const { cwd, files, json } = openStore();
  const before = freshnessByTarget(json);
  expect(before).toHaveLength(19);
  for (const [target, freshness] of before) {
    if (SEEN_IN_PART.includes(target)) expect(freshness, target).not.toBe("gone");
    else expect(freshness, target).toBe("fresh");
  }
  expect(json("dec", "show", "d432dqhg")).toMatchObject({ rationale: "It rarely changes.", freshness: "fresh" });

  for (const name of Object.keys(files)) {
    writeFileSync(join(cwd, name), readFileSync(join(cwd, name), "utf8").replaceAll("41", "500"));
  }
  for (const [target, freshness] of freshnessByTarget(json)) {
    if (target !== "src/Basket.kt::Basket") expect(freshness, target).toBe("changed");
  }
  expect(json("dec", "show", "d432dqhg").freshness).toBe("changed");
}, 180_000);

it("gives the release's branch record on its branch, and on no other", () => {
  const { cwd, json } = openStore();
  const recalled = () => json("memory", "recall", "tax rates stubbed").items.map(({ claim }) => claim);
  git(cwd, "branch", "feature/tax");
  expect(recalled()).toEqual([]);
  git(cwd, "checkout", "--quiet", "feature/tax");
  expect(recalled()).toEqual(["Tax rates are stubbed until the import lands."]);
});

it("opens the release's global record, candidate and default notebook", () => {
  const { json } = openStore();
  expect(json("memory", "show", "mtcvj69m")).toMatchObject({ kind: "preference", scope: { level: "global" } });
  expect(json("memory", "show", "mex7705z").claim).toBe("Refunds need a receipt.");
  expect(json("note", "read", "findings").text).toContain("The limit is 41 everywhere.");
  expect(JSON.stringify(json("note", "topic"))).toContain("limits");
});
