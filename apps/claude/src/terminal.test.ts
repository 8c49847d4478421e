import { expect } from "vitest";
import { bash, startTerminal, terminalTest, tool, withPlugin } from "../test/setup.ts";

const open = withPlugin();
const RULE = "Always run the linter before you commit.";

terminalTest("in the terminal, a typed rule is learnt, the status line follows, and a handoff carries on", async () => {
  const opened = await open();
  const { project, model } = opened;
  const { waitFor, type } = await startTerminal(opened);
  await waitFor(/inbox 0/);
  model.script(
    tool("remember", { claim: "The parser caches its tables" }),
    { ...bash("echo OLD"), tokens: 120_000 },
    "Noted.",
  );
  await type(RULE);
  await waitFor(/Noted\.[\s\S]*context \d+% · inbox 1/);
  expect(project.json(["memory", "list", "--status", "active"]).items).toMatchObject([{ claim: RULE }]);

  model.script(tool("handoff", { brief: "The lexer is next." }), "Carried on.");
  await type("Now split the parser.");
  await waitFor(/Carried on\./);
  const { all } = model.requests.findLast(({ from }) => from === "main");
  for (const kept of ["<waymark-policy>", "The lexer is next.", "Now split the parser."]) expect(all).toContain(kept);
  expect(all).not.toContain("Noted.");
});
