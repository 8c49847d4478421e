import { setTimeout as sleep } from "node:timers/promises";
import { until } from "@x/test-fixtures";
import { expect } from "vitest";
import { bash, captureIn, expectOnlyAppends, piTest, setUp, tool } from "../test/setup.ts";

const text = (name) => Array.from({ length: 300 }, (_, n) => `${name} line ${n} with some words`).join("\n");
const FILES = { "a.txt": text("alpha"), "b.txt": text("beta"), "web/AGENTS.md": text("rule") };
const read = (path) => ({ name: "read", args: { path } });
const MODEL = { cost: { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5 }, promptCache: { short: 3 } };

piTest("stubs old results once the cache is cold, keeps the prefix from then on, and fetches a stub back", async () => {
  const { rpc, model, play, last, sessionText } = await setUp(FILES, {
    model: MODEL,
    settings: { cacheWarming: "off" },
  });
  let pi = rpc();
  await play(pi, "Read them.", read("a.txt"), bash("cat b.txt"), read("web/AGENTS.md"), bash("echo 1"), bash("echo 2"));
  expect(last().all).toContain("rule line 299");
  await sleep(3100);

  const from = model.requests.length;
  await play(pi, "Just answer.");
  expect(last().all).toMatch(/\[Removed: read \S+a\.txt \(300 lines\)[\s\S]*\[Removed: cat b\.txt/);
  expect(last().all).not.toMatch(/alpha line|beta line/);
  expect(last().all).toContain("rule line 299");

  await pi.close();
  pi = rpc(["--continue"]);
  const fetch = ({ all }) => ({ calls: [tool("output", { id: captureIn(all), search: "line 77 " })] });
  const [fetched] = await play(pi, "What is on line 77?", fetch, bash("echo 3"));
  expect(fetched).toContain("alpha line 77 with some words");
  expect(sessionText().match(/"type":"context_edit"/g)).toHaveLength(2);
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
