import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { scratchRepo, writeFiles } from "@x/test-fixtures";
import { expect } from "vitest";
import { answers, asks, claudeTranscript, sessionId } from "../../../packages/harness/test/transcripts.ts";
import { HOSTILE, setUp, withBrowser } from "../test/setup.ts";

const { browserTest, open } = withBrowser();

browserTest("memory is searched, tried, corrected, shared, retired and purged, in any repository", async () => {
  const project = setUp({ "net.js": "function retry() { return 3; }\n" });
  const { harness } = project;
  const memory = await harness.libraries.memory();
  const anchors = await harness.anchors.make(["net.js::retry"]);
  const { record } = memory.add({
    claim: `Retries stop after three attempts ${HOSTILE}`,
    anchors,
    when: { words: [HOSTILE] },
  });
  memory.add({ claim: "Never force-push." });
  await harness.conversation({ id: "c" }).beforeTool({ id: "1", kind: "shell", command: "git push -f" });
  writeFiles(project.dir, { "net.js": "function retry() { return 9; }\n" });
  const other = scratchRepo({});
  project.json(["memory", "add", "The other project ships on Fridays.", "--yes"], { cwd: other });
  const { page, url, check, see, press } = await open(project, "#/memory?stops=yes");

  await page.getByRole("link", { name: /force-push/ }).click();
  await see("Stopped 1 call, last on");
  expect(await page.locator(".row").count()).toBe(1);
  await page.goto(`${url}#/try?as=command&q=git push --force`);
  await see("stops it once");
  await page.getByLabel("What to try").selectOption("A message");
  await page.getByRole("searchbox").fill("How many attempts before retries stop?");
  await see(/It shares .*attempts/);
  await check();
  expect(memory.uses(record.id)).toEqual({ stops: 0, reminders: 0 });

  await page.goto(`${url}#/memory`);
  // At this pace, the address follows each key just as the next one comes.
  await page.getByRole("searchbox").pressSequentially("retrying", { delay: 122 });
  expect(await page.getByRole("searchbox").inputValue()).toBe("retrying");
  await page.getByRole("link", { name: /force-push/ }).waitFor({ state: "detached" });
  await page.getByRole("link", { name: /Retries/ }).click();
  await see("net.js::retry");
  await page.locator(".tag", { hasText: "changed" }).waitFor();
  await check();
  await press("Correct");
  await page.getByLabel("Words", { exact: true }).fill("Retries stop after nine attempts.");
  await memory.revise(record.id, { exceptions: ["in tests"] });
  await see("This item changed while it was open");
  expect(await page.getByRole("button", { name: "Save" }).isDisabled()).toBe(true);
  await press("I have read it again");
  await press("Save");
  await page.locator(".tag", { hasText: "fresh" }).waitFor();
  await see("Revised: Retries stop after nine");
  await press("Share with the team");
  await see("Commit that folder");
  expect(readdirSync(join(project.dir, ".waymark/shared/memory"))).toHaveLength(1);
  await press("Retire…");
  await press("Retire it");
  await page.locator("article .tag", { hasText: "retired" }).waitFor();
  await press("Purge…");
  await see("This cannot be undone");
  await press("Erase it for good");
  await see("Purged");
  expect(() => memory.get(record.id)).toThrow("No memory has the id");

  await page.goto(`${url}#/memory?project=gone`);
  await see("knows no such repository");
  await page.getByLabel("Repository").selectOption(basename(other));
  await see("ships on Fridays");
  await page.reload();
  await see("ships on Fridays");
});

browserTest("decisions show their alternatives, their maker and what superseded what", async () => {
  const project = setUp();
  const decisions = await project.harness.libraries.decisions();
  const choices = [
    { text: "Redis", cons: [HOSTILE] },
    { text: `PostgreSQL ${HOSTILE}`, pros: ["One service fewer"] },
  ];
  const first = decisions.add({ context: `Which queue? ${HOSTILE}`, choices, chosen: 1, maker: "agent" });
  decisions.add({ context: "Which font?", choices: ["Inter", "Arial"], chosen: 1, maker: "agent" });
  const { page, check, see } = await open(project, "#/decisions?q=queue");
  await see("Which queue?");
  const later = {
    context: "Which queue now?",
    choices,
    chosen: 2,
    rationale: HOSTILE,
    supersedes: [first.id],
  };
  decisions.add({ ...later, maker: "human" }, { confirmed: true });
  await page.getByRole("link", { name: /queue now/ }).click();
  await see("For: One service fewer");
  expect(await page.locator("main").innerText()).toMatch(
    /^(?![\s\S]*font)[\s\S]*by a person[\s\S]*It supersedes\s+Redis/,
  );
  await check();
  await page.locator("article").getByRole("link", { name: "Redis" }).click();
  await see("Superseded by");
});

browserTest("a conversation shows its context, notebook and output, and the bill agrees with stats", async () => {
  const secret = "x7Gk2pQ9vLm4Tz";
  const project = setUp({ ".env": `SESSION_SALT=${secret}\n` });
  const model = "claude-sonnet-4-5";
  claudeTranscript(project, 1, [
    asks("u1", 0, `Fix the pool ${HOSTILE}`),
    answers("m1", 0, { input_tokens: 5, cache_creation_input_tokens: 90_000, output_tokens: 900 }, { model }),
    asks("u2", 50, `The linker chokes with ${secret}`),
    answers("m2", 50, { input_tokens: 5, cache_creation_input_tokens: 95_000, output_tokens: 900 }, { model }),
    answers("m3", 51, { input_tokens: 5, cache_read_input_tokens: 95_000 }, { model: HOSTILE }),
  ]);
  claudeTranscript(project, 2, [asks("u1", 0, `${"A long title. ".repeat(7)}The salt is ${secret} and more.`)]);
  const talk = project.harness.conversation({ id: sessionId(1) });
  await talk.call("waymark_notebook", { page: "plan", text: `Link with -lpool ${HOSTILE}` });
  const command = `seq -f 'compiling module %g' 9000; cat .env; echo 'pool.c:9: error: ${HOSTILE}'; exit 2`;
  const { text: digest } = await talk.call("waymark_run", { command });
  const { page, check, see } = await open(project, "#/conversations");

  await see("A long title.");
  expect(await page.locator("main").textContent()).not.toContain(secret.slice(0, 4));
  await page.getByRole("searchbox").fill("linker");
  await page.getByRole("link", { name: /chokes/ }).click();
  await page.getByRole("img", { name: /3 requests.*Cache gone cold: 1/ }).waitFor();
  await see("Link with -lpool");
  expect(await page.locator(".turn.marked").innerText()).toContain("The linker chokes with [masked");
  await check();

  await page.getByRole("link", { name: /^seq/ }).click();
  expect((await page.getByLabel("What the model saw").innerText()).trim()).toBe(digest.trim());
  await page.getByRole("link", { name: "End", exact: true }).click();
  await see("SESSION_SALT=[masked");
  await page.getByLabel("Find in the original").fill("module 4321");
  await see("compiling module 4321");
  await check();

  await page.getByRole("link", { name: "Bill" }).click();
  const { dollars } = project.json(["stats"]).spending.total;
  expect(dollars).toBeGreaterThan(0.5);
  await page.locator(".totals", { hasText: `over $${dollars.toFixed(2)}` }).waitFor();
  await see("What to change");
  await see(/Waymark saved about [\d,]+ tokens/);
  await check();

  const elsewhere = [asks("u1", 0, "Paint the shed."), answers("m9", 0, { input_tokens: 5000 }, { model })];
  claudeTranscript({ ...project, cwd: scratchRepo({}) }, 3, elsewhere);
  await page.getByLabel("Projects").selectOption("Every repository");
  await page.getByRole("link", { name: "Paint the shed." }).click();
  await page.locator(".turn", { hasText: "Paint the shed." }).waitFor();
});
