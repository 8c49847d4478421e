import { git, until } from "@x/test-fixtures";
import { expect } from "vitest";
import { BUILD, bash, captureIn, choose, expectOnlyAppends, FIX, piTest, setUp, tool } from "../test/setup.ts";

piTest("carries a failing build through a fix, a correction and a handoff into the next conversation", async () => {
  const { rpc, model, play, project, last } = await setUp(BUILD);
  const pi = rpc();

  const [digest, found, , passed, decided] = await play(
    pi,
    "The build fails. Find out why and fix it.",
    bash("node build.js"),
    ({ latest }) => tool("output", { id: captureIn(latest), search: "profile" }),
    FIX,
    bash("node build.js"),
    tool("decide", {
      context: "Pool limit",
      choices: ["A fixed 8", "One for each core"],
      chosen: 1,
      files: ["limit.js"],
    }),
    tool("notebook", { page: "cause", text: "The limit was zero.", topic: "pool limit" }),
    tool("remember", { claim: "The pool limit must be positive or the build stops." }),
  );
  // Pi alone shows the last 2,000 lines, which hold neither of these.
  expect(digest).toMatch(/FAIL[\s\S]*error E4012/);
  expect(digest.length).toBeLessThan(3000);
  expect(found).toMatch(/201.*loaded profile staging-eu/);
  expect(passed).toContain("PASS");
  expect(decided).toContain("Recorded");
  expect(pi.status()).toMatch(/^waymark · \d+% · inbox 1 · 1 page · pool limit$/);
  expect(last().tools).toEqual(expect.arrayContaining(["bash", "waymark"]));
  expect(last().tools).not.toContain("waymark_run");

  pi.answer(choose("approve"));
  await play(pi, "No, use pnpm instead of npm here.");
  await until(() => pi.events.some(({ message }) => /is now active/.test(message)));
  expect(pi.dialogs).toHaveLength(1);
  expect(pi.dialogs[0].title).toContain("use pnpm instead of npm");

  pi.answer(choose("approve"));
  expect(await pi.prompt("/memories inbox")).toMatch(/is now active.\nThe inbox is empty/);
  expect(pi.dialogs[1].title).toContain("The pool limit must be positive");

  const cutAt = model.requests.length + 1;
  const brief = "The build is fixed; see [[cause]].";
  await play(
    pi,
    "Next, write the release note.",
    { calls: [tool("handoff", { brief }), bash("echo sibling-$((6 * 7))")] },
    tool("notes", { page: "cause" }),
  );
  expectOnlyAppends(model.requests.slice(0, cutAt));
  const fresh = model.requests[cutAt];
  expect(fresh.system).toBe(model.requests[0].system);
  for (const kept of [brief, "Next, write the release note.", "sibling-42"]) expect(fresh.all).toContain(kept);
  expect(fresh.all).toMatch(/Finished requests.*\s+1\. The build fails/);
  expect(fresh.all).not.toContain("E4012");
  expect(last().latest).toBe("The limit was zero.");

  await pi.send("new_session");
  const [pages] = await play(pi, "What is on your list?", tool("notes"));
  expect(pages).not.toContain("cause");
  expect(last().system).toContain("Use pnpm instead of npm");
  expect(last().system).toContain("The pool limit must be positive");
  expect(model.requests[0].system).not.toContain("pnpm");
  expect(pi.status()).toMatch(/^waymark · \d+%$/);

  expect(project.json(["dec", "list"]).items).toMatchObject([{ context: "Pool limit" }]);
  expect(git(project.dir, "status", "--short")).toBe(" M limit.js\n");
  expect(await pi.close()).toBe(0);
});
