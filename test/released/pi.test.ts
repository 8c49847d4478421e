// A scripted model calls the released tools by name in the real Pi.
import { findPi, scratchDir, scratchRepo, setUpPi } from "@x/test-fixtures";
import { expect, it, onTestFinished } from "vitest";
import { CHECKOUT } from "../checkout.ts";
import { FILES } from "./programs/project.ts";
import { TOOL_CALLS } from "./programs/tool-calls.ts";

const program = await findPi();

it.skipIf(!program || process.platform === "win32")(
  "answers the released tools and commands in Pi",
  async () => {
    const { model, rpc, close } = await setUpPi(program, {
      cwd: scratchRepo(FILES),
      env: { WAYMARK_HOME: scratchDir() },
      settings: { packages: [CHECKOUT] },
    });
    onTestFinished(close);
    const pi = rpc();
    // Pi runs commands with its own shell tool.
    const calls = [["bash", { command: "node build.js" }, /E4012/], ...TOOL_CALLS.slice(1)];
    model.script(...calls.map(([name, args]) => ({ name, args })), "Done.");
    await pi.prompt("Look at the shop.");
    for (const [at, [name, , holds]] of calls.entries()) {
      const answer = model.requests[at + 1].latest;
      expect(answer, name).toMatch(holds);
      expect(answer, name).not.toMatch(/Tool \w+ not found|Validation failed/);
    }
    expect(await pi.prompt("/notebook")).toContain("plan");
    expect(await pi.prompt("/decisions")).toContain("Postgres");
    expect(await pi.prompt("/memories list")).toEqual(expect.any(String));

    model.script({ name: "waymark_spawn", args: { tasks: ["Count the carts."] } }, "Three carts.", "Done.");
    await pi.prompt("Count them.");
    expect(model.requests.at(-1).latest).toContain("Three carts.");

    model.script({ name: "waymark_handoff", args: { brief: "Go on with [[plan]] at dawn." } }, "Done.");
    await pi.prompt("Hand off.");
    expect(model.requests.at(-1).all).toContain("at dawn");
    expect(model.requests.at(-1).all).not.toContain("module 1499");
    expect(pi.errors()).toBe("");
  },
  180_000,
);
