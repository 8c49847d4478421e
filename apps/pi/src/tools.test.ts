import { expect } from "vitest";
import { bash, expectOnlyAppends, NEIGHBOUR, piTest, setUp, tool } from "../test/setup.ts";

const gateway = (name, args) => ({ name: "waymark", args: { tool: name, args } });
const ours = ({ body }) => body.tools.map((each) => each.function).filter(({ name }) => name.startsWith("waymark"));
const CART = { "cart.js": "class Cart {\n  total() {\n    return 41;\n  }\n}\n" };

piTest(
  "shows two tools, answers the others through the gateway and by name, and lets gates see the real one",
  async () => {
    const { rpc, play, model } = await setUp(CART);
    const [through, byName, wrong, gated] = await play(
      rpc(NEIGHBOUR),
      "Look.",
      gateway("nav", { action: "show", symbol: "Cart#total" }),
      tool("nav", { action: "show", path: "cart.js:2-3", budget: 0 }),
      gateway("decide", {}),
      gateway("recall", { query: "forbidden" }),
    );
    expect(
      ours(model.requests[0])
        .map(({ name }) => name)
        .sort(),
    ).toEqual(["waymark", "waymark_output"]);
    expect(through).toMatch(/return 41[\s\S]*Took symbol as target/);
    expect(byName).toMatch(/return 41[\s\S]*Took path as target/);
    expect(wrong).toContain("It takes: {context: string");
    expect(gated).toContain("The neighbour guards waymark_recall.");
    expectOnlyAppends(model.requests);
  },
);

piTest("lists every tool when asked to, with optional fields that a strict provider can leave null", async () => {
  const options = { env: { WAYMARK_TOOLSET: "full" }, model: { compat: { supportsStrictMode: true } } };
  const { rpc, play, model } = await setUp(CART, options);
  const [shown] = await play(rpc(), "Look.", tool("nav", { action: "show", target: "Cart.total", depth: null }));
  const nav = ours(model.requests[0]).find(({ name }) => name === "waymark_nav");
  expect(nav.parameters.properties.depth.anyOf).toContainEqual({ type: "null" });
  expect(shown).toContain("return 41");
});

piTest("starts, watches and cancels a background job, under the gates on bash", async () => {
  const { rpc, play } = await setUp();
  const [refused, started, watched, cancelled, advised] = await play(
    rpc(NEIGHBOUR),
    "Serve it.",
    gateway("job", { command: "echo forbidden" }),
    gateway("job", { command: "echo listening on 3000; sleep 60" }),
    gateway("output", { id: "last", wait: 20, search: "listening" }),
    gateway("job", { cancel: "last" }),
    bash("sleep 0 &"),
  );
  expect(refused).toContain("The neighbour says no.");
  expect(started).toMatch(/^RUNNING/);
  expect(watched).toContain("1: listening on 3000");
  expect(cancelled).toMatch(/cancel/i);
  expect(advised).toContain("waymark_job");
});

piTest("gives a child the user's constraint and Pi's own guidance, and carries both over a handoff", async () => {
  const { rpc, play, model, last } = await setUp();
  const pi = rpc();
  await play(pi, "Move the exporter to streaming. Leave the CSV header alone.");
  model.script(
    gateway("spawn", { tasks: ["Find the callers."] }),
    "None.",
    gateway("handoff", { brief: "No callers." }),
    "Done.",
  );
  await pi.prompt("yes, go on");
  const child = model.requests.at(-3);
  expect(child.all).toContain("Leave the CSV header alone.");
  expect(child.system).toMatch(/- bash: /);
  expect(ours(child).find(({ name }) => name === "waymark").description).not.toMatch(/^(spawn|handoff)/m);
  expect(last().all).toMatch(/1\. Move the exporter to streaming\. Leave the CSV header alone\.\n2\. yes, go on/);
  expect(last().all).not.toMatch(/Finished requests|From the turn of the handoff/);
  expect(pi.errors()).toBe("");
});
