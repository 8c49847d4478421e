import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { BUILD, bash, captureIn, expectOnlyAppends, FIX, NEIGHBOUR, piTest, setUp, tool } from "../test/setup.ts";

const TOKEN = ["ghp", "Zx81".repeat(9)].join("_");
const noise = (lines) => `awk 'BEGIN { for (n = 1; n <= ${lines}; n++) print "step " n " of the job" }'`;

piTest("keeps and digests Pi's own bash results, and leaves pipes, files and scripts their data", async () => {
  const leak = { "leak.sh": `${noise(3000)}; echo "error: bad token ${TOKEN}"; exit 1` };
  const { rpc, model, play, project, sessionText } = await setUp({ ...BUILD, ...leak });
  const pi = rpc(NEIGHBOUR);
  const [piped, , small, huge, timedOut, leaked, nested] = await play(
    pi,
    "Go.",
    bash("seq 5000 | wc -l | tr -d ' '"),
    bash("seq 5000 > numbers.txt"),
    bash("echo oops; exit 3"),
    bash(`${noise(100_000)}; echo "error: in the middle"; ${noise(100_000)}; exit 1`),
    bash(`echo first-line; ${noise(5000)}; sleep 30`, { timeout: 1 }),
    bash("sh leak.sh"),
    { name: "count_lines", args: { command: noise(1500) } },
  );
  expect(piped).toBe("5000\n");
  expect(readFileSync(join(project.dir, "numbers.txt"), "utf8").split("\n")).toHaveLength(5001);
  expect(small).toMatch(/^oops\s+.*(exit|code) 3/);
  expect(huge).toContain("error: in the middle");
  expect(project.waymark(["out", "raw", captureIn(huge)]).stdout.split("\n")).toHaveLength(200_002);
  expect(timedOut).toMatch(/time/i);
  expect(timedOut).not.toContain("PASS");
  expect(project.waymark(["out", "raw", captureIn(timedOut)]).stdout).toMatch(
    /^first-line\n[\s\S]*step 5000 of the job\n$/,
  );
  expect(leaked).toContain("error: bad token");
  expect(leaked + sessionText()).not.toContain(TOKEN);
  expect(nested).toBe("1500 lines");
  expectOnlyAppends(model.requests);

  expect(await pi.prompt("/waymark off")).toContain("Digests are off");
  expect(pi.status()).toContain("digests off");
  const [raw] = await play(pi, "Again.", bash("node build.js"));
  expect(raw).toMatch(/compiling module 3000\n+\[Showing lines/);
  expect(project.waymark(["out", "raw", "last"]).stdout).toContain("E4012");
  const [, hostFile] = /Full output: (.+)\]/.exec(raw);
  expect(existsSync(hostFile)).toBe(true);
  project.waymark(["out", "forget", "last"]);
  expect(existsSync(hostFile)).toBe(false);
  await pi.prompt("/waymark on");
  expect((await play(pi, "Again.", bash("node build.js")))[0]).toContain("error E4012");
  expect(await pi.prompt("/waymark")).toMatch(/tokens/);
});

piTest("brings back an earlier fix, a settled decision and a changed anchor", async () => {
  const { rpc, play, project, last } = await setUp(BUILD);
  const claim = "The connection pool limit comes from one function.";
  const pi = rpc();
  const decision = {
    context: "Pool limit",
    choices: ["A fixed 8", "One for each core"],
    chosen: 1,
    files: ["limit.js"],
  };
  await play(pi, "Fix it.", bash("node build.js"), FIX, bash("node build.js"), tool("decide", decision));
  project.json(["memory", "add", claim, "--anchor", "limit.js::limit", "--yes"]);
  writeFileSync(join(project.dir, "limit.js"), BUILD["limit.js"]);

  await pi.send("new_session");
  const read = { name: "read", args: { path: "limit.js" } };
  const [digest, first, second, recalled] = await play(
    pi,
    "Go.",
    bash("node build.js"),
    read,
    read,
    tool("recall", { query: "connection pool" }),
  );
  expect(digest).toMatch(/Seen before .*limit\.js/);
  expect(first).toMatch(/<waymark-settled>[\s\S]*A fixed 8.*One for each core/);
  expect(second).toBe(BUILD["limit.js"]);
  expect(recalled).toMatch(/comes from one function.*changed/);
  expect(last().system).toMatch(/comes from one function.*changed/);
});
