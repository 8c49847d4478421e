import { expect } from "vitest";
import { BUILD, bash, expectOnlyAppends, NEIGHBOUR, piTest, promptAndSettle, setUp, tool } from "../test/setup.ts";

const write = (page) => tool("notebook", { page, text: `About ${page}.` });
const times = (text, part) => text.split(part).length - 1;

piTest("keeps the prompt through reload and resume, and gives later memory once as a message", async () => {
  const { rpc, model, play, project, last } = await setUp(BUILD);
  const claim = "The billing service deploys from the release branch.";
  const question = "How does the billing service deploy?";
  let pi = rpc(NEIGHBOUR);
  await play(pi, "Start.", write("first"));
  project.json(["memory", "add", claim, "--yes"]);
  await pi.prompt("/again");
  await play(pi, "ok");
  expect(last().latest).toBe("ok");
  await play(pi, question);
  expect(last().latest).toContain(claim);
  expect(await pi.prompt("/memories why")).toMatch(/Given since.*\n- The billing service/);
  await pi.close();

  pi = rpc([...NEIGHBOUR, "--continue"]);
  await play(pi, question);
  expect(times(last().all, claim)).toBe(1);
  expect(last().latest).toContain("About first.");
  expect(last().system).not.toContain(claim);
  expectOnlyAppends(model.requests);

  // The branch before the question was never told.
  await pi.prompt(`/back ${question}`);
  await play(pi, question);
  expect(times(last().all, claim)).toBe(1);
  expect(last().latest).toContain(claim);
});

piTest("takes the notebook along branches and forks, and gives a rerun on another branch in full", async () => {
  const { rpc, play } = await setUp(BUILD);
  const pi = rpc(NEIGHBOUR);
  await play(pi, "One.", write("trunk"));
  expect(await pi.prompt("/notebook pool sizing")).toBe("Topic: pool sizing");
  const [, first, again] = await play(pi, "Two.", write("left"), bash("node build.js"), bash("node build.js"));
  expect(again.length).toBeLessThan(first.length);
  await pi.prompt("/back Two.");
  expect(pi.status()).toMatch(/1 page · pool sizing$/);
  const [, pages, rerun] = await play(pi, "Three.", write("right"), tool("notes"), bash("node build.js"));
  expect(pages).toMatch(/set by the user[\s\S]*trunk[\s\S]*right/);
  expect(pages).not.toContain("left");
  expect(rerun).toMatch(/error E4012[\s\S]*compiling module 3000/);

  const { messages } = await pi.send("get_fork_messages");
  await pi.send("fork", { entryId: messages.find(({ text }) => text === "Three.").entryId });
  const forked = await pi.prompt("/notebook");
  expect(forked).toContain("trunk");
  expect(forked).not.toContain("right");
  expect(await pi.prompt("/notebook show trunk")).toBe("About trunk.");
});

piTest("keeps the page index and the recap when Pi compacts, and hands off when asked", async () => {
  const { rpc, model, play, last } = await setUp(BUILD, { settings: { compaction: { keepRecentTokens: 10 } } });
  const pi = rpc();
  const survivors = /<waymark-notebook>[\s\S]*About plan[\s\S]*<waymark-recap>[\s\S]*node build\.js/;
  await play(pi, "Start.", write("plan"), bash("node build.js"));
  const isSummary = ({ tools }) => tools.length === 0;
  /** Answers any number of Pi's requests for a summary, and then takes the step. */
  const afterSummaries = (step) => (request) => {
    if (!isSummary(request)) return step;
    model.script(afterSummaries(step));
    return "PI-SUMMARY";
  };

  // In the middle of a run.
  model.script(
    { calls: [bash("echo a long enough line of output to be kept by the compaction")], tokens: 95_000 },
    afterSummaries("Done."),
  );
  await pi.prompt("Go on.");
  expect(last().all).toContain("PI-SUMMARY");
  expect(last().all).toMatch(survivors);
  expect(last().system).toBe(model.requests[0].system);

  // After a run's last turn, where it must not start another.
  model.script(
    { text: "A long enough reply to be kept by the compaction that follows it.", tokens: 95_000 },
    afterSummaries("Done."),
  );
  await pi.prompt("More.");
  expect(isSummary(last())).toBe(true);
  await pi.prompt("Last.");
  expect(last().latest).toMatch(survivors);

  model.script(tool("handoff", { brief: "See [[plan]]." }), "Carrying on.");
  await promptAndSettle(pi, "/handoff raise the pool limit");
  expect(model.requests.at(-2).latest).toContain("call waymark_handoff");
  expect(last().all).toMatch(/raise the pool limit/);
  expect(last().all).not.toMatch(/PI-SUMMARY|A long enough reply/);
  expect(pi.errors()).toBe("");
});
