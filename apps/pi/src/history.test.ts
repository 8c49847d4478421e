import { setTimeout as sleep } from "node:timers/promises";
import { until } from "@x/test-fixtures";
import { expect } from "vitest";
import { bash, captureIn, expectOnlyAppends, piTest, setUp, tool } from "../test/setup.ts";

const text = (name) => Array.from({ length: 300 }, (_, n) => `${name} line ${n} with some words`).join("\n");
const FILES = { "a.txt": text("alpha"), "b.txt": text("beta"), "web/AGENTS.md": text("rule") };
const read = (path) => ({ name: "read", args: { path } });
const MODEL = { cost: { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5 }, promptCache: { short: 3 } };

piTest("stubs and folds once the cache is cold, keeps the prefix from then on, and fetches both back", async () => {
  const { rpc, model, play, last, sessionText } = await setUp(FILES, {
    model: MODEL,
    settings: { cacheWarming: "off" },
  });
  let pi = rpc();
  const reads = [read("a.txt"), read("web/AGENTS.md"), bash("node -e 'process.exit(3)'"), bash("echo 2")];
  await play(pi, "Read them.", ...reads, bash("sleep 3.1"), bash("echo 3"), bash("cat b.txt"));
  expect(last().all).toMatch(/\[Removed: read \S+a\.txt \(300 lines\)/);
  expect(sessionText().match(/"type":"context_edit"/g)).toHaveLength(1);
  await sleep(3100);

  const from = model.requests.length;
  await play(pi, "Just answer.");
  expect(last().all).toMatch(/Read them\.[\s\S]*<waymark-folded>[\s\S]*b\.txt\n[\s\S]*Ran \(exit 3\):\n- node/);
  expect(last().all).not.toMatch(/alpha line|beta line|Removed/);
  expect(last().all).toContain("rule line 299");

  await pi.close();
  pi = rpc(["--continue"]);
  const fetch = ({ all }) => ({ calls: [tool("output", { id: captureIn(all), search: "line 77 " })] });
  const [fetched] = await play(pi, "What is on line 77?", fetch);
  expect(fetched).toMatch(/alpha line 77 with some words[\s\S]*beta line 77/);
  expectOnlyAppends(model.requests.slice(from));
});

piTest("warns as the context fills, and prices the pause before the person goes on", async () => {
  const { rpc, model } = await setUp(
    {},
    { model: { ...MODEL, promptCache: { short: 1 } }, settings: { cacheWarming: "off" } },
  );
  const pi = rpc();
  model.script({ calls: [bash("echo 1")], tokens: 31_000 }, { text: "Done.", tokens: 72_000 });
  await pi.prompt("Look around.");
  expect(model.requests.at(-1).latest).toContain("Context is 31% full");
  expect(pi.status()).toContain("72% full: /handoff");
  await until(() => /gone cold\. Going on costs about \$0\.36 once/.test(JSON.stringify(pi.events)));
});
