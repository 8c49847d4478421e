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
  ["Never edit applied migrations in db/migrations/.", { forbidWrites: ["**/db/migrations", "!any:new"] }],
  ["Never edit files in db/; add a new one.", { forbidWrites: ["**/db", "!any:new"] }],
  ["Do not hand-edit build output: `out/*`, `dist/*`.", { forbidWrites: ["**/out", "**/dist"] }],
  ["Never edit `../generated/**`.", { forbidWrites: ["**/generated"] }],
  ["Run `cd web && npm test` before you push.", { before: ["git push"], checks: ["npm test"] }],
  ["Test your changes locally before pushing.", { before: ["git push"], checks: ["any:tests"] }],
  ["When adding packages don't use npm.", { forbidCommands: ["npm"] }],
  ["Agents do not push to main.", { forbidCommands: ["git push main"] }],
  ["You should never access .env", { forbidReads: ["**/.env"] }],
  ["Never edit the old/ folder.", { forbidWrites: ["**/old"] }],
  ["Never edit gen/. It is committed by CI.", { forbidWrites: ["**/gen"] }],
  ["Use `bundle exec rspec`, not `rspec`.", { forbidCommands: ["rspec", "!bundle exec rspec"] }],
  ["Never run `cargo test`; use `cargo test -p NAME`.", { forbidCommands: ["cargo test", "!cargo test -p"] }],
  ["Never force-push; use --force-with-lease.", { forbidCommands: ["git push --force"] }],
  ["Never run `git push --force`; use `git push`.", { forbidCommands: ["git push --force"] }],
  ["Never run `npm publish`; we run `npm publish --tag next` in CI.", { forbidCommands: ["npm publish"] }],
  ["Never edit *.generated.ts files.", { forbidWrites: ["**/*.generated.ts"] }],
  ["Never read or edit .env", { forbidWrites: ["**/.env"], forbidReads: ["**/.env"] }],
  ["Never delete or rename files in migrations/.", { forbidDeletes: ["**/migrations"] }],
  ["Never edit or delete LICENSE.md", { forbidWrites: ["**/LICENSE.md"] }],
  ["Never remove anything from CHANGELOG.md.", {}],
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
  ["Pushing to origin/main is forbidden.", { forbidCommands: ["git push main"] }],
  ["You are not allowed to git push to main.", { forbidCommands: ["git push main"] }],
  ["Do not, under any circumstances, run `git commit` on main.", { forbidCommands: ["git commit on main"] }],
  ["Never run `npm i`, `npm update`, or `npm ci`.", { forbidCommands: ["npm i", "npm update", "npm ci"] }],
  ["Never use npm, yarn or bun.", { forbidCommands: ["npm", "yarn", "bun"] }],
  ["Don't start the dev server (`npm run dev`).", { forbidCommands: ["npm run dev"] }],
  ["Never skip hooks with --no-verify.", { forbidCommands: ["--no-verify"] }],
  ["Never run `npm test` in watch mode.", { forbidCommands: ["npm test --watch"] }],
  ["Never run scripts/reset.py", { forbidCommands: ["scripts/reset.py"] }],
  ...[
    "gen/ is read-only.",
    "Leave `gen/` alone.",
    "Do not make changes to gen/.",
    "Files in `gen/` are made from api/. Do not edit them.",
    "Never edit files in gen/ which are built from src/.",
    "Edit src/, not gen/.",
    "Don't modify anything in gen.",
    "Ask before editing gen/.",
  ].map((claim) => [claim, { forbidWrites: ["**/gen"] }]),
  ["Never edit test/ except test/unit.", { forbidWrites: ["**/test", "!**/test/unit"] }],
  ["Never edit files outside src/.", { forbidWrites: ["!**/src"] }],
  [".env is off-limits.", { forbidWrites: ["**/.env"], forbidReads: ["**/.env"] }],
  ...[
    "Pushing requires my approval.",
    "If you want to push, ask me first.",
    "Let me see the diff before you push.",
  ].map((claim) => [claim, { before: ["git push"], ask: true }]),
  ["Ask before installing new dependencies.", { before: ["any:install"], ask: true }],
  ["Run the tests first, then commit.", { before: ["git commit"], checks: ["any:tests"] }],
  ["Every commit must pass `make a`, then `make b`.", { before: ["git commit"], checks: ["make a", "make b"] }],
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
  "Never use git to store large binaries.",
  "Do not use `find` in hot loops.",
  "Never run `pytest` without `-x`.",
  "Never run `pytest` without a path.",
  "Release builds do not read `.env` files.",
  "The preview job never publishes.",
  "Don't commit passwords to `settings.json`.",
  "Test the rollback before deploying.",
  "Before adding a package, run through `pyproject.toml` or `package.json`.",
  "Never run bare `pytest`; use `pytest <file>`.",
  "Never run `npm install` in the repo root.",
  "Don't run `cargo test` on the whole workspace.",
  "Do not create new files in src/.",
  "No changes to src/api are needed.",
  "You can't run `npm test` without the database.",
])("%j stops nothing, even when tied to files", (claim) => expect(read(claim, ["src/**/*.ts"])).toEqual({}));

test("a fact that is tied to a command does not forbid it", () => {
  expect(read("The staging database is read-only.", undefined, ["psql"])).toEqual({});
});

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

test("takes a record's paths for forbidden only if its words mean all of those files", () => {
  const scope = { level: "project", paths: ["src/**"] };
  const bans = ["Never edit lock files.", "Never change files without asking.", "Never edit these unless CI is red."];
  const advice = [
    "Never write code without types.",
    "Do not modify files outside the task.",
    "Don't edit unrelated files.",
    "Never edit a file before reading it.",
    "Never touch files that you have not read.",
  ];
  expect([...bans, ...advice].filter((claim) => readEnforcement({ claim, scope }).forbids)).toEqual(bans);
});
