// Testing your own agent: the model is scripted, and everything else is real.

import { expect, it, onTestFinished } from "vitest";
import { scratchWorkspace, scriptedModel } from "waymark/testing";
import { createAgent } from "./custom-agent.mjs";

function workspaceWith(files = {}) {
  const workspace = scratchWorkspace(files);
  onTestFinished(workspace.remove);
  return workspace;
}

it("shows the model the cause of a long failure, not the log", async () => {
  const workspace = workspaceWith({
    "build.js": "for (let n = 0; n < 9000; n++) console.log('compiled', n); require('./missing');",
  });
  const model = scriptedModel([{ name: "waymark_run", args: { command: "node build.js" } }, "A module is missing."]);
  await createAgent(workspace.harness(), model)("Why does the build fail?");

  const shown = model.requests[1].messages.at(-1).text;
  expect(shown).toContain("Cannot find module './missing'");
  expect(shown.length).toBeLessThan(4097);
});

it("gives a new conversation what a person approved, and not what merely waits", async () => {
  const harness = workspaceWith().harness();
  const propose = (claim) => ({ name: "waymark_remember", args: { claim } });
  const model = scriptedModel([
    propose("Staging listens on port 8443."),
    propose("Billing uses decimal cents."),
    "Noted.",
    "Hello.",
  ]);
  await createAgent(harness, model)("Look around.");
  const { items } = await harness.inbox.questions();
  await harness.inbox.answer(items.find(({ claim }) => claim.includes("8443")).id, "approve");

  await createAgent(harness, model)("Hi.");
  expect(model.requests[3].system).toContain("port 8443");
  expect(model.requests[3].system).not.toContain("decimal cents");
});

it("carries on from a handoff with a fresh transcript", async () => {
  const model = scriptedModel([{ name: "waymark_handoff", args: { brief: "The parser is done." } }, "Carrying on."]);
  await createAgent(workspaceWith().harness(), model)("Now write the printer.");

  expect(model.requests[1].messages).toHaveLength(1);
  expect(model.requests[1].messages[0].text).toContain("Now write the printer.");
});
