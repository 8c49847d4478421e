import { expect, test } from "vitest";
import { partsOf } from "../enforce/enforcement.ts";
import { asksFor } from "./before.ts";
import { readEnforcement } from "./enforcement.ts";

const read = (claim, paths, commands) =>
  JSON.parse(
    JSON.stringify(partsOf(readEnforcement({ claim, scope: { level: "project", paths }, when: { commands } }))),
  );

test.each([
  ["Never edit anything under test/specs.", { forbidWrites: ["**/test/specs"] }],
  ["Never edit anything under gen/**.", { forbidWrites: ["**/gen"] }],
  ["**Do not** modify `pnpm-lock.yaml` by hand.", { forbidWrites: ["**/pnpm-lock.yaml"] }],
  ["Never edit applied migrations in db/migrations/.", { forbidWrites: ["**/db/migrations"] }],
  ["Never edit *.generated.ts files.", { forbidWrites: ["**/*.generated.ts"] }],
  ["Never read or edit .env", { forbidWrites: ["**/.env"], forbidReads: ["**/.env"] }],
  ["Don't read files in secrets/.", { forbidReads: ["**/secrets"] }],
  ["Never run git add .", { forbidCommands: ["git add ."] }],
  ["Never run `git add .` or `git add -A`.", { forbidCommands: ["git add .", "git add -A"] }],
  ["Never run npm run dev.", { forbidCommands: ["npm run dev"] }],
  ["Never run `make clean`; it wipes the cache.", { forbidCommands: ["make clean"] }],
  ["Don't use pip here, we use uv.", { forbidCommands: ["pip"] }],
  ["Use pnpm instead of npm or yarn.", { forbidCommands: ["npm", "yarn"] }],
  ["Never push directly to the main branch.", { forbidCommands: ["git push main"] }],
  ["Never force-push to a shared branch.", { forbidCommands: ["git push --force", "git push --force-with-lease"] }],
  ["Never push to protected branches.", { forbidCommands: ["git push main", "git push master"] }],
  ["Never push to main or master.", { forbidCommands: ["git push main", "git push master"] }],
  ["Never commit or push to `main`.", { forbidCommands: ["git commit on main", "git push main"] }],
  ["Never commit with --no-verify.", { forbidCommands: ["git commit --no-verify"] }],
  ["Never use --no-verify.", { forbidCommands: ["--no-verify"] }],
  ["Never commit .env", { forbidCommands: ["git add .env"] }],
  ["Always ask before you push.", { before: ["git push"], ask: true }],
  ["Ask me before you commit.", { before: ["git commit"], ask: true }],
  ["Check with me before committing or pushing.", { before: ["git commit", "git push"], ask: true }],
  ["Only push when I tell you to.", { before: ["git push"], ask: true }],
  ["Never push without asking.", { before: ["git push"], ask: true }],
  ["Don't commit unless I ask.", { before: ["git commit"], ask: true }],
  ["Commit only when the user has asked for it.", { before: ["git commit"], ask: true }],
  ["Ask before running `terraform apply`.", { before: ["terraform apply"], ask: true }],
  ["Always run the tests before you commit.", { before: ["git commit"], checks: ["any:tests"] }],
  ["Always run the tests before publishing.", { before: ["any:publish"], checks: ["any:tests"] }],
  ["Run the linter and the tests before every push.", { before: ["git push"], checks: ["any:tests", "any:lint"] }],
  ["Before opening a PR, run `make check`.", { before: ["gh pr create"], checks: ["make check"] }],
  ["Run npm run check before committing.", { before: ["git commit"], checks: ["npm run check"] }],
  ["Run `a lint && b test` before you push.", { before: ["git push"], checks: ["a lint", "b test"] }],
  ["Never commit without running the tests.", { before: ["git commit"], checks: ["any:tests"] }],
  ["Make sure `cargo test` passes before pushing.", { before: ["git push"], checks: ["cargo test"] }],
  ["Format the Go code before every commit.", { before: ["git commit"], checks: ["any:format"], edits: ["*.go"] }],
])("%j gives its data", (claim, parts) => expect(read(claim)).toEqual(parts));

test.each([
  "Avoid enums.",
  "Never use var.",
  "Never use `any`.",
  "Do not use `export default`.",
  "Do not use default exports.",
  "Never add console.log to src/.",
  "Do not modify function arguments.",
  "Never change the version in package.json.",
  "Never read process.env directly.",
  "Never commit secrets.",
  "Never push without a good reason.",
  "Don't make assumptions.",
  "Use tabs, not spaces.",
  "Never run the migrations twice.",
  "Add tests before you commit.",
  "No need to run the tests before committing.",
  "Validate input before saving.",
])("%j stops nothing, even when tied to files", (claim) => expect(read(claim, ["src/**/*.ts"])).toEqual({}));

test.each(["Never edit generated files.", "Do not edit.", "These are generated; never change them by hand."])(
  "%j forbids writing the files that it is tied to",
  (claim) => expect(read(claim, ["gen/**"])).toEqual({ forbidWrites: ["gen/**"] }),
);

test.each([
  ["looks good, commit and push", true],
  ["Fix the typo, then push.", true],
  ["Can you push it?", true],
  ["Always ask before you push.", false],
  ["When it is done and pushed, start on the docs.", true],
  ["Did you push it?", false],
  ["don't push yet", false],
  ["Why did the push fail?", false],
  ["The push notification is late.", false],
])("%j asks for a push: %s", (message, asks) =>
  expect(asksFor(message, (command) => command.startsWith("git push"))).toBe(asks),
);
