import { expect, test } from "vitest";
import { claims } from "../../test/setup.ts";
import { openMemory } from "../index.ts";

function holding(...proposals) {
  const memory = openMemory();
  for (const proposal of proposals) memory.add(typeof proposal === "string" ? { claim: proposal } : proposal);
  return memory;
}

const effect = (proposal, activity) => {
  const [found] = holding(proposal).forActivity(activity);
  return found && (found.forbids ? "stops" : "reminds");
};
const scoped = (claim, ...paths) => ({ claim, scope: { level: "project", paths } });

test.each([
  ["Never edit anything under test/specs", { writes: ["test/specs/a.md"] }, "stops"],
  ["Never edit anything under test/specs", { reads: ["test/specs/a.md"] }, "reminds"],
  ["Never edit anything under test/specs", { writes: ["test/unit/a.ts"] }, undefined],
  ["Do not edit `dist/`, `.turbo/`, or `types.d.ts`. Change `gen/api.ts`.", { writes: ["web/.turbo/x"] }, "stops"],
  ["Do not edit `dist/`, `.turbo/`, or `types.d.ts`. Change `gen/api.ts`.", { writes: ["gen/api.ts"] }, "reminds"],
  ["Files in vendor/ must not be modified.", { writes: ["vendor/a.go"] }, "stops"],
  ["Don't touch the migrations folder.", { writes: ["db/migrations/1.sql"] }, "stops"],
  ["Never read .env", { reads: [".env"] }, "stops"],
  ["Never commit .env", { writes: [".env"] }, "reminds"],
  ["Don't forget to update docs/api.md.", { writes: ["docs/api.md"] }, "reminds"],
  ["Never use any in src/", { writes: ["src/a.ts"] }, undefined],
  [scoped("Never change these by hand.", "gen/**"), { writes: ["gen/a.ts"] }, "stops"],
  ["Never: edit gen/api.ts", { writes: ["gen/api.ts"] }, "stops"],
  [scoped("Amounts are in cents, not dollars.", "billing/**"), { writes: ["billing/a.ts"] }, "reminds"],
])("%j and %j: %s", (proposal, activity, expected) => expect(effect(proposal, activity)).toBe(expected));

test.each([
  ["Never run `terraform apply`; use `terraform plan`.", "terraform apply -auto-approve", "stops"],
  ["Never run `terraform apply`; use `terraform plan`.", "terraform plan", undefined],
  ["Never force-push.", "git push -f origin topic", "stops"],
  ["Never force-push.", "git push origin topic", undefined],
  ["Never push to main.", "git push origin main", "stops"],
  ["Never push to main.", "git push origin topic", "reminds"],
  ["Never push to main.", ["git", "log", "--grep", "push to main"], undefined],
  ["Never push to main.", "grep push main", undefined],
  ["Use pnpm, not npm.", "npm install", "stops"],
  ["Use pnpm, not npm.", "pnpm install", undefined],
  ["Never use `git branch -D`.", "git branch -d topic", undefined],
  ["Never commit with --no-verify.", "git commit --no-verify", "stops"],
  ["The logger is a parameter, not imported.", "import image.png", undefined],
  ["Test files use `.spec.ts` (NOT `.test.ts`)", "npm test a.test.ts", undefined],
  ["Never mock the database in tests.", "npm test", undefined],
  ["Always run the linter before pushing.", "git push", "reminds"],
  [{ claim: "Never wipe the shared data.", when: { commands: ["make reset-db"] } }, "make -j2 reset-db", "stops"],
  [{ claim: "Start Docker first.", when: { commands: ["npm run e2e"] } }, "npm run e2e", "reminds"],
  [{ claim: "Start Docker first.", when: { commands: ["npm run e2e"] } }, "npm run lint", undefined],
])("%j and the command %j: %s", (proposal, command, expected) =>
  expect(effect(proposal, { commands: [command] })).toBe(expected),
);

test("an error brings up the record that names it, and another error brings nothing", () => {
  const cure = "ECONNREFUSED on 5432 means that the Postgres container is down.";
  expect(effect(cure, { error: "ok 1\nError: connect ECONNREFUSED 127.0.0.1:5432" })).toBe("reminds");
  expect(effect(cure, { error: "starting the Postgres container\nError: expected 2, got 3" })).toBeUndefined();
});

test.each([
  ["thanks, that looks good", []],
  ["can you change the test and check the output", []],
  ["/plan add migrations for invoices", ["Each migration needs a rollback."]],
  ["which timezone do we show?", ["Log in UTC."]],
])("the message %j brings %j", async (message, expected) => {
  const memory = holding(
    "A good fixture looks like a real order.",
    "Each migration needs a rollback.",
    "Review every test that your change touches, and its timing.",
    { claim: "Log in UTC.", when: { words: ["timezone"] } },
  );
  expect(claims(await memory.relevant(message))).toEqual(expected);
});

test("what is filed under a topic is listed and read on demand, but a rule is always given as written", async () => {
  const memory = holding(
    { claim: "Refunds settle overnight.", topic: "billing" },
    { claim: "Always run a && b > out for Array<T>.", topic: "build" },
  );
  const { text } = await memory.context();
  expect(text).toContain("Always run a && b > out for Array<T>.");
  expect(text).toContain("Topics: billing (1)");
  expect(text).not.toContain("Refunds");
  expect(claims(await memory.recall("topic:billing"))).toEqual(["Refunds settle overnight."]);
});
