import { expect, test } from "vitest";
import { claims, typed } from "../../test/setup.ts";
import { openMemory } from "../index.ts";

function beside(held, options = {}) {
  const memory = openMemory(options);
  return { memory, id: memory.add({ claim: held }).record.id };
}

test.each([
  ["Pin dependencies to exact versions.", "Always use caret ranges for dependencies."],
  ["Use pnpm for installing packages.", "Install dependencies with npm."],
  ["The dev server runs on port 3000.", "The dev server listens on port 8080."],
  ["Write commit subjects in the imperative.", "Always use the past tense in commit subjects."],
])("beside %j, the claim %j waits in every mode", async (held, claim) => {
  for (const review of ["tiered", "auto"]) {
    const { memory } = beside(held, { review });
    expect(memory.propose({ claim }, typed(claim)).outcome).toBe("waiting");
    const [{ conflicts, similar }] = (await memory.inbox()).items;
    expect(claims({ items: [...conflicts, ...similar] })).toEqual([held]);
  }
});

test.each(["kept", "cached"])("sessions that are stored in Redis and %s in Redis are no conflict", (verb) => {
  const { memory, id } = beside("Sessions are stored in Redis.");
  expect(memory.propose({ claim: `Sessions are ${verb} in Redis.` })).toMatchObject({
    conflicts: [],
    similar: [{ id }],
  });
  expect(memory.propose({ claim: "Sessions are kept in Postgres." }).conflicts).toMatchObject([{ id }]);
});

test.each([
  ["Delete a merged branch with `git branch -D`.", "Delete a merged branch with `git branch -d`."],
  ["The header is read from userID.", "The header is read from userId."],
  ["Settings are in Config.json.", "Settings are in config.json."],
])("%j can be corrected to %j", async (held, claim) => {
  expect(beside(held).memory.propose({ claim })).toMatchObject({ outcome: "waiting", conflicts: [{ claim: held }] });
  const { memory, id } = beside(held);
  await memory.approve([memory.propose({ claim, corrects: id }).record.id]);
  expect(claims(memory.list())).toEqual([claim]);
  expect(memory.propose({ claim: held }).outcome).toBe("dropped");
});

test("a proposer who sees the nearest record can say that the claim replaces it, or is the same", async () => {
  const { memory, id } = beside("Pin dependencies to exact versions.");
  const claim = "Dependencies take caret ranges.";
  memory.propose({ claim });
  memory.propose({ claim, supersedes: [id] });
  expect((await memory.inbox()).items).toMatchObject([{ claim, replaces: [{ id }] }]);

  const repeat = "Dependencies are locked to one release.";
  memory.propose({ claim: repeat });
  const same = memory.propose({ claim: repeat, sameAs: id, when: { commands: ["npm install"] } });
  expect(same).toMatchObject({ outcome: "duplicate", record: { id, when: { commands: ["npm install"] } } });
  expect(claims(await memory.inbox())).toEqual([claim]);
});
