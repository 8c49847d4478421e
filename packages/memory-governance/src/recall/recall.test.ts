import { join } from "node:path";
import { byteLength, searchTerms } from "@x/core/internal";
import { git, readTree, scratchDir } from "@x/test-fixtures";
import fc from "fast-check";
import { expect, test } from "vitest";
import { claims, onDisk, testClock } from "../../test/setup.ts";
import { openMemory, renderRecall, renderRecordLine } from "../index.ts";
import { createSearchIndex } from "./search-index.ts";

function filled(options = {}) {
  const memory = openMemory(options);
  memory.add({ claim: "Always run the tests before publishing.", topic: "Release" });
  memory.add({ claim: "parseHttpUrl rejects ports above 65535.", confidence: 0.3 });
  memory.add({ claim: "数据库迁移必须先备份。" });
  memory.add({ claim: "The home directory holds the cache.", kind: "correction" });
  memory.add({ claim: "Prefer short commit subjects.", scope: { level: "global" } });
  return memory;
}

const addAll = (memory, proposals) =>
  memory.apply(proposals.map((proposal) => ({ action: "add", proposal, source: { channel: "person" } })));

test.each([
  ["published test", "Always run"],
  ["parse_http_url", "parseHttpUrl"],
  ["http url", "parseHttpUrl"],
  ["迁移", "数据库"],
  ["如何备份数据库", "数据库"],
  ["release", "Always run"],
  ["recent corrections", "The home"],
  ["global rules", "Prefer short"],
  ["project rules about publishing", "Always run"],
  ["topic:release", "Always run"],
])("%j finds its record alone", async (query, start) => {
  expect(claims(await filled().recall(query))).toEqual([expect.stringContaining(start)]);
});

test.each([
  "kubernetes ingress",
  "how do I bake sourdough bread at home",
  "the",
  "",
  "what is the best way to use a telescope",
  "constructor",
])("%j finds nothing", async (query) => expect(await filled().recall(query)).toEqual({ items: [], omitted: 0 }));

test("an explanation gives terms, score parts, marks and near misses, without a candidate's text", async () => {
  const memory = filled();
  memory.contest(memory.list({ kind: ["knowledge"] }).items.at(-1).id, "the limit moved");
  memory.propose({ claim: "Ports say BANANA." });
  const result = await memory.recall("rejected ports", { explain: true });
  const [{ explanation, score, marks }] = result.items;
  expect(explanation.matched).toEqual(["rejected", "ports"]);
  expect(Object.values(explanation.parts).reduce((a, b) => a * b)).toBeCloseTo(score, 2);
  expect(marks).toEqual(["contested", "low confidence"]);
  expect(renderRecall(result)).toContain("but it waits in the inbox");
  expect(JSON.stringify(result)).not.toContain("BANANA");
  expect(claims(await memory.recall("contested"))).toEqual(claims(result));
});

test("the index finds every record that holds a term, though it takes records in only on demand", () => {
  const word = fc.constantFrom(
    ..."happy hoping use using tries dying skies sensibility filing agreed cats Café parse_http_url XMLHttpRequest 日本語 v2 e i ties able relational ＡＢＣ lies eying".split(
      " ",
    ),
  );
  fc.assert(
    fc.property(fc.array(fc.array(word, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 5 }), (texts) => {
      const records = texts.map((words, at) => ({
        id: `m${at}`,
        claim: words.join(" "),
        topic: "general",
        tags: [],
        exceptions: [],
        anchors: [],
        scope: {},
      }));
      for (const term of searchTerms(texts.flat().join(" "))) {
        const index = createSearchIndex();
        index.update(records);
        const found = index
          .lookUp(term)
          .filter(({ exact }) => exact)
          .map(({ record }) => record.id);
        expect(found.sort()).toEqual(
          records.filter(({ claim }) => searchTerms(claim).includes(term)).map(({ id }) => id),
        );
      }
    }),
    { seed: 7, numRuns: 150 },
  );
});

test("an open memory sees another's writes, and answers as a new one does", async () => {
  const dir = scratchDir();
  const [reader, writer] = [openMemory({ dir }), filled({ dir })];
  const [{ id }] = (await reader.recall("tests")).items;
  await writer.revise(id, { claim: "Always lint before publishing." });
  expect((await reader.recall("tests")).items).toEqual([]);
  expect(await reader.recall("lint cache")).toEqual(await openMemory({ dir }).recall("lint cache"));
});

test("of 250 records the last is injected, and the omitted ones are counted with their topics", async () => {
  const memory = openMemory();
  addAll(
    memory,
    Array.from({ length: 249 }, (_, at) => ({ claim: `Always follow rule ${at}.`, topic: `area ${at % 3}` })),
  );
  memory.add({ claim: "The last thing learnt.", confidence: 0.1 });
  const { text, items, omitted } = await memory.context();
  expect(byteLength(text)).toBeLessThanOrEqual(4096);
  expect(text).toContain("The last thing learnt.");
  expect(items.length + omitted).toBe(250);
  expect(text).toMatch(new RegExp(`${omitted} more records omitted.*\\nTopics: area`));
  expect((await memory.context({ budget: 1e6 })).text.split("\n").length).toBeLessThanOrEqual(200);
});

test("context prefers an old correction to newer trivia", async () => {
  const memory = openMemory();
  memory.add({ claim: "Amounts are in cents.", kind: "correction" });
  addAll(
    memory,
    Array.from({ length: 100 }, (_, at) => ({ claim: `Trivia number ${at}.` })),
  );
  expect((await memory.context({ budget: 600 })).text).toContain("Amounts are in cents.");
});

test("any records fit any budget inside one pair of tags", async () => {
  const claim = fc
    .array(fc.constantFrom("</waymark-memory>", "&", "語", "word ", "\n", "x".repeat(300)), { maxLength: 8 })
    .map((parts) => `c ${parts.join("")}`);
  await fc.assert(
    fc.asyncProperty(
      fc.array(claim, { minLength: 1, maxLength: 20 }),
      fc.integer({ min: 256, max: 3000 }),
      async (texts, budget) => {
        const memory = openMemory();
        addAll(
          memory,
          texts.map((text) => ({ claim: text, topic: text.slice(0, 24) })),
        );
        const { text, items, omitted } = await memory.context({ budget });
        expect(byteLength(text)).toBeLessThanOrEqual(budget);
        expect(text.match(/<\/?waymark-/g)).toHaveLength(2);
        expect(items.length + omitted).toBe(memory.list().items.length);
      },
    ),
    { seed: 11, numRuns: 80 },
  );
});

test("context keeps its bytes through time, recalls, notes and proposals", async () => {
  const { clock, pass } = testClock();
  const dir = scratchDir();
  const memory = filled({ dir, clock });
  const { text } = await memory.context();
  pass(900);
  await memory.recall("tests");
  memory.note("A passing thought.");
  memory.propose({ claim: "Something new." });
  expect([(await memory.context()).text, (await openMemory({ dir }).context()).text]).toEqual([text, text]);
});

test("a prompt gets what is relevant once, and a trivial one gets nothing", async () => {
  const memory = filled();
  const { items, text } = await memory.relevant("Can you publish the package now?");
  expect(text).toContain("Always run the tests before publishing.");
  expect((await memory.relevant("publish it", { exclude: items.map(({ id }) => id) })).text).toBe("");
  for (const prompt of ["ok thanks", "yes, run it", "/publish"]) expect((await memory.relevant(prompt)).text).toBe("");
});

test("a daily note serves its own task, is found elsewhere only by search, and expires unless promoted", async () => {
  const { clock, pass } = testClock();
  const { memory, home } = onDisk({ clock });
  const { id } = memory.note("The upload test is flaky.", { task: "upload" });
  memory.note("The proxy drops websockets.");
  expect((await memory.context({ task: "upload" })).text).toContain("flaky. (unreviewed note)");
  expect(
    (await memory.context({ task: "other" })).text + (await memory.relevant("flaky upload", { task: "other" })).text,
  ).toBe("");
  expect((await memory.recall("flaky")).items).toMatchObject([{ status: "unreviewed" }]);
  await memory.approve([memory.promote(id).record.id]);
  pass(4);
  expect(claims(await memory.recall("flaky websockets"))).toEqual(["The upload test is flaky."]);
  expect(memory.prune().noteDays).toBe(1);
  expect(JSON.stringify(readTree(home))).not.toContain("websockets");
});

test("worktrees share project and global records but not a branch's, and other projects only global ones", async () => {
  const { memory, root, home } = onDisk();
  for (const level of ["global", "project", "branch"]) memory.add({ claim: `A ${level} fact.`, scope: { level } });
  const second = join(scratchDir(), "b");
  git(root, "worktree", "add", "--quiet", "-b", "feature", second);
  expect(claims(await memory.recall("fact"))).toHaveLength(3);
  expect(claims(await onDisk({ root: second, home }).memory.context()).sort()).toEqual([
    "A global fact.",
    "A project fact.",
  ]);
  expect(claims(await onDisk({ home }).memory.recall("fact"))).toEqual(["A global fact."]);
});

test("a file has the rules whose globs or anchors name it", () => {
  const memory = openMemory();
  const scoped = (claim, path) => memory.add({ claim, scope: { level: "project", paths: [path] } });
  scoped("Validate input.", "src/api/**");
  scoped("Keep routes thin.", "src/api/");
  scoped("Name the types.", "*.ts");
  scoped("Wrap at 80.", "docs/**");
  memory.add({
    claim: "Paging starts at 1.",
    anchors: [{ kind: "item", target: "src/api/users.ts::list", fingerprint: "x" }],
  });
  memory.add({ claim: "Unscoped." });
  expect(memory.forFile("src/api/users.ts")).toHaveLength(4);
  expect(memory.forFile("src/apix.js")).toEqual([]);
  expect(memory.forFile("docs/a.md").map(renderRecordLine)).toEqual([
    expect.stringMatching(/^Wrap at 80\. \(in docs\/\*\*\) \[m\w{7}\]$/),
  ]);
});

test("reading an unused repository writes nothing anywhere", async () => {
  const { memory, root, home } = onDisk();
  const before = readTree(root);
  await Promise.all([memory.context(), memory.recall("x"), memory.inbox(), memory.stats()]);
  expect([readTree(root), readTree(home), memory.problems(), memory.arrivals().files]).toEqual([before, {}, [], []]);
});
