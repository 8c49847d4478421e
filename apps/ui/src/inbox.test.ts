import { once } from "node:events";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { answers, asks, claudeTranscript, sessionId } from "../../../packages/harness/test/transcripts.ts";
import { HOSTILE, setUp, withBrowser } from "../test/setup.ts";

const { browserTest, open } = withBrowser();
const statusOf = (memory, { record }) => memory.get(record.id).status;

browserTest("an item is judged in its context, edited, approved and taken back, by keyboard", async () => {
  const project = setUp();
  const memory = await project.harness.libraries.memory();
  const ran = [{ type: "tool_use", id: "t", name: "Bash", input: { command: "npm install left-pad" } }];
  claudeTranscript(project, 1, [
    asks("u1", 0, `Add padding ${HOSTILE}`),
    answers("m1", 1, { input_tokens: 9 }, { content: ran }),
    asks("u2", 2, "No, we moved to pnpm last spring."),
  ]);
  const old = memory.add({ claim: "Use npm for installs." });
  const evidence = [
    { kind: "quote", excerpt: "we moved to pnpm", ref: sessionId(1), lines: "3" },
    { kind: "file", excerpt: HOSTILE, ref: HOSTILE },
  ];
  const rule = memory.propose({ claim: "Use pnpm, not npm, for installs.", evidence, exceptions: [HOSTILE] });
  const { page, check, see, press } = await open(project);

  await see("It would have stopped 1 call in the last 1 conversation");
  await see("npm install left-pad");
  expect(await page.locator(".beside").innerText()).toMatch(/Use pnpm[\s\S]*Use npm for installs/);
  expect(await page.locator(".turn.marked mark").innerText()).toBe("we moved to pnpm");
  await see(`Add padding ${HOSTILE}`);
  await check();

  await page.keyboard.press("x");
  await see("Nothing waits for you");
  expect([statusOf(memory, rule), statusOf(memory, old)]).toEqual(["active", "superseded"]);
  await page.keyboard.press("u");
  await see("Replace the old");
  expect([statusOf(memory, rule), statusOf(memory, old)]).toEqual(["candidate", "active"]);

  await page.keyboard.press("e");
  await page.getByLabel("Words", { exact: true }).fill("Install with pnpm.");
  await page.getByLabel("Only these files").fill("web/**");
  await page.getByLabel("Forbid running").fill("yarn\n\n");
  await see("It would have stopped no call");
  await check();
  await page.reload();
  await press("Save and approve");
  await see("Approved: 1 item");
  expect(memory.get(rule.record.id)).toMatchObject({
    status: "active",
    claim: "Install with pnpm.",
    scope: { paths: ["web/**"] },
    enforces: { forbids: { commands: ["yarn"] } },
  });
});

browserTest("items are answered in bulk, and undoing takes back a filed decision too", async () => {
  const project = setUp();
  const memory = await project.harness.libraries.memory();
  const decisions = await project.harness.libraries.decisions();
  const decision = { question: `Which queue? ${HOSTILE}`, alternatives: [HOSTILE], reason: HOSTILE, maker: "human" };
  // Approving the first of these makes the second "close to" a record, which is no reason to refuse it.
  const alike = ["billing", "mail"].map((name) => ({
    claim: `The ${name} worker reads its tasks from the one queue.`,
  }));
  const proposed = [{ claim: "Jobs go through Redis.", decision }, { claim: `Invoices are immutable ${HOSTILE}` }].map(
    (one) => memory.propose(one),
  );
  for (const one of alike) memory.propose(one);
  const { page, check, see, press } = await open(project);
  await see("Which queue?");
  await check();
  for (const _ of ["once", "again"]) {
    await page.getByLabel("Select all").check();
    await page.keyboard.press("a");
    await see("Nothing waits for you");
    expect(decisions.list().items).toHaveLength(1);
    await press("Undo last");
    await see("Select all");
    expect(decisions.list().items).toEqual([]);
    expect(proposed.map((one) => statusOf(memory, one))).toEqual(["candidate", "candidate"]);
  }
  await page.keyboard.press("j");
  await page.locator("h2", { hasText: "Invoices" }).waitFor();
  await page.keyboard.press("r");
  await see("Rejected: 1 item");
  expect(proposed.map((one) => statusOf(memory, one))).toEqual(["candidate", "rejected"]);
});

browserTest("an item far down the list opens by its address, and the next is shown from its top", async () => {
  const project = setUp();
  const memory = await project.harness.libraries.memory();
  const evidence = [{ kind: "file", ref: "ports.txt", excerpt: "line\n".repeat(60) }];
  const ids = Array.from({ length: 52 }, (_, n) => memory.propose({ claim: `Port ${n} is open.`, evidence }).record.id);
  const { page } = await open(project, `#/inbox/${ids[51]}`);
  await page.locator("h2", { hasText: "Port 51" }).waitFor();
  await page.getByRole("button", { name: "Skip to the open item" }).press("Enter");
  await page.evaluate("document.activeElement.scrollTo(0, 300)");
  const scrolled = () => page.getByLabel("Details").evaluate(({ scrollTop }) => scrollTop);
  expect(await scrolled()).toBe(300);
  await page.keyboard.press("k");
  await page.locator("h2", { hasText: "Port 50" }).waitFor();
  expect(await scrolled()).toBe(0);
});

browserTest("an answer to a changed item is refused, and a stopped server loses no edit", async () => {
  const project = setUp();
  const memory = await project.harness.libraries.memory();
  const proposed = memory.propose({ claim: "Indent with tabs." });
  const { page, server, see, press } = await open(project);
  await see("Why it waits");
  // The change lands while the answer is on its way.
  await page.route("**/api/answer", (route) => route.continue(void memory.add({ claim: "Indent with spaces." })), {
    times: 1,
  });
  await page.keyboard.press("a");
  await see("so the answer was not applied");
  await see("Indent with spaces.");
  expect(statusOf(memory, proposed)).toBe("candidate");
  await press("I have read it again");

  await press("Edit");
  await page.getByLabel("Words", { exact: true }).fill("Indent Go with tabs.");
  appendFileSync(join(project.harness.workspace.stateDir, "memory/events.jsonl"), '\n{"v":1,"id":"torn\n');
  await see("Part of a store is damaged");
  server.kill("SIGINT");
  await once(server, "exit");
  await press("Save and approve");
  await see("server has stopped");
  expect(await page.getByLabel("Words", { exact: true }).inputValue()).toBe("Indent Go with tabs.");
});

browserTest("an empty home says what to do, learns from history, and takes a teammate's files", async () => {
  const teammate = setUp();
  const { id } = teammate.json(["memory", "add", `Staging resets nightly ${HOSTILE}`, "--yes"]);
  teammate.json(["share", id, "--yes"]);
  const project = setUp();
  claudeTranscript(project, 1, [asks("u1", 0, "From now on, never run `make reset`.")]);
  const { page, check, see, press } = await open(project);
  await see("waymark install claude");
  await see("1 conversation of Claude Code");
  await check();
  await press("Find stated rules");
  const memory = await project.harness.libraries.memory();
  const claims = () =>
    memory
      .list({ status: ["active", "candidate"] })
      .items.map(({ claim }) => claim)
      .join();
  await expect.poll(claims, { timeout: 60_000 }).toContain("make reset");

  cpSync(join(teammate.dir, ".waymark"), join(project.dir, ".waymark"), { recursive: true });
  await page.getByText("1 file came with the repository").click();
  await see(HOSTILE);
  await check();
  expect(claims()).not.toContain("Staging");
  await press("Trust this file");
  await see("Trusted 1 file");
  expect(claims()).toContain("Staging");
});
