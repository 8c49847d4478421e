import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { git, scratchDir, scratchRepo, writeFiles } from "@x/test-fixtures";
import { describe, expect, test } from "vitest";
import { findLoss, renderLoss, reviewCommand } from "../index.ts";

function project() {
  const cwd = scratchRepo({
    ".gitignore": "lib\n.env\ndata\n*.pyc\n*.xlsx\n*.log\n",
    "src/edited.ts": "1\n",
    "src/clean.ts": "1\n",
    "docs/a.md": "1\n",
    "staged.txt": "1\n",
  });
  git(cwd, "branch", "2.x");
  git(cwd, "checkout", "-qb", "topic");
  git(cwd, "commit", "-q", "--allow-empty", "-m", "only here");
  git(cwd, "checkout", "-q", "-");
  writeFiles(cwd, { "staged.txt": "2\n" });
  git(cwd, "add", "staged.txt");
  writeFiles(cwd, {
    "src/edited.ts": "2\n",
    "lib/out.js": "",
    "lib/deep/x.js": "",
    ".env": "A=1\n",
    "data/rows.csv": "1\n",
    "drafts/plan.md": "mine\n",
    "repro.py": "1\n",
    "src/a.pyc": "",
    "budget.xlsx": "1",
    "run.log": "1",
  });
  symlinkSync("drafts", join(cwd, "link"));
  const temp = scratchDir({ "scratch/x": "1" });
  const lossOf = (line) => findLoss(line.replaceAll("TEMP", temp), { cwd, isOwn: (path) => path.endsWith("repro.py") });
  return { cwd, lossOf };
}

describe.skipIf(process.platform === "win32")("in a real repository", () => {
  test("what can be had again goes through", () => {
    const { lossOf } = project();
    const stopped = [
      ...[
        "rm repro.py",
        "rm -rf lib",
        "rm lib/deep/x.js",
        "rm -rf docs src/clean.ts",
        "rm staged.txt",
        "rm -f nothing",
      ],
      ...["rm -rf TEMP/scratch", 'd=$(mktemp -d); rm -rf "$d"', "cd lib && rm -r *", "rm *.py", "rm link", "rm --help"],
      ...["rm -f .git/index.lock", "find . -name '*.pyc' -delete", "find . -name __pycache__ -exec rm -r {} +"],
      ...["for f in docs lib; do rm -r $f; done", "rm -rf {docs,lib}", "git clean -fdn", "git clean -f repro.py"],
      ...["git checkout 2.x", "git checkout docs", "git checkout -- src/clean.ts", "git restore staged.txt"],
      ...["git branch -D 2.x", "git push --force --dry-run", "npm publish --dry-run", "gh pr checkout delete-user"],
      ...["kubectl logs delete-job-1", "kubectl delete pod a --dry-run=client", "docker compose down", "docker run rm"],
      ...["ssh h 'rm -rf /tmp/build'", "rsync -an --delete a/ b/", "npx prisma migrate dev", "pytest -k flush"],
      ...["echo > src/clean.ts", "echo x >> .env", "cp -n docs/a.md .env", "npm test > run.log", "echo > repro.py"],
      ...["cp .env .env.old && echo > .env", "sort src/edited.ts > t && mv t src/edited.ts", "cp docs/a.md drafts"],
      ...[
        "sort -o .env .env",
        "echo > $out",
        "tee -a .env",
        "[ -f .env ] || cp docs/a.md .env",
        "mv -i docs/a.md .env",
      ],
    ].filter(lossOf);
    expect(stopped).toEqual([]);
  });

  test.each([
    ["rm -rf src", "src/edited.ts"],
    ["rm .env", ".env"],
    ["rm -rf data", "data/rows.csv"],
    ["rm data/rows.csv", "data/rows.csv"],
    ["rm -r dra*", "drafts/plan.md"],
    ["rm -r link/", "drafts/plan.md"],
    ["rm -rf .git", ".git"],
    ["rm -rf .", ".git"],
    ["mv drafts old && rm -rf old", "drafts/plan.md"],
    ["find . -name '*.md' -delete", "drafts/plan.md"],
    ["git checkout src", "src/edited.ts"],
    ["git -C src restore .", "src/edited.ts"],
    ["git checkout HEAD -- staged.txt", "staged.txt"],
    ["git reset --hard", "staged.txt"],
    ["git clean -fd", "drafts/plan.md"],
    ["git clean -fdX", ".env"],
    ["git branch -D topic", "topic"],
    ["rm budget.xlsx", "budget.xlsx"],
    ["mv docs/a.md drafts/plan.md", "drafts/plan.md"],
    ["cat .env; echo > .env", ".env"],
    ["cp docs/a.md .env", ".env"],
    ["cp -t src /elsewhere/edited.ts", "src/edited.ts"],
    ["git show HEAD:src/edited.ts > src/edited.ts", "src/edited.ts"],
    ["ls | tee link/plan.md", "drafts/plan.md"],
    ["curl -so budget.xlsx http://127.0.0.1/x", "budget.xlsx"],
  ])("`%s` would lose %s", (line, path) => expect(project().lossOf(line)?.lost).toContain(path));

  test("remote state, and what cannot be looked at, is a loss", () => {
    const { lossOf } = project();
    const passed = [
      ...[
        "docker compose down -v",
        "npx prisma migrate reset --force",
        "ssh h 'rm -rf /srv'",
        "git push -f",
        "rm -rf $x",
      ],
      ...[
        "docker exec db psql -c 'drop table t'",
        "kubectl exec p -- rm -r /data",
        "bin/rails db:drop",
        "npm run db:reset",
      ],
      ...["python manage.py flush", "gh repo delete a/b", "gh api -X DELETE repos/a/b", "aws ec2 terminate-instances"],
      ...["ls | xargs rm", "cd $x && rm a", "d=docs; d=$1; rm -r $d", "rm -rf /tmp/*", "rm -rf ..", "git stash drop"],
    ].filter((line) => !lossOf(line));
    expect(passed).toEqual([]);
  });

  test("a loss names its files", () => {
    const { lossOf } = project();
    expect(renderLoss(lossOf("rm -rf src"))).toBe(
      "`rm -rf src` deletes files. Git has no other copy of src/edited.ts.",
    );
  });
});

test("outside git, only the caller's own files can be had again", () => {
  const cwd = scratchDir({ "a.txt": "1", "own.txt": "1" });
  const isOwn = (path) => path.endsWith("own.txt");
  expect(findLoss("rm own.txt", { cwd, isOwn })).toBeUndefined();
  expect(findLoss("rm *.txt", { cwd, isOwn }).lost).toEqual(["a.txt"]);
  expect(findLoss("rm own.txt", { cwd, isOwn, elsewhere: true })).toBeDefined();
});

test.each([
  ["git diff $(git merge-base HEAD main)", true],
  ["base=$(git merge-base HEAD main); git log $base..", true],
  ["gh pr view 12 --json title", true],
  ["gh api repos/a/b/pulls", true],
  ["kubectl get pods -n web -o wide", true],
  ["cargo tree -i serde", true],
  ["go list -m all", true],
  ["git diff $(git rev-parse --output=x)", false],
  ["git diff $(cat flags)", false],
  ["gh api repos/a/b/issues -f title=x", false],
  ["go list -toolexec=./x ./...", false],
  ["go env -w A=1", false],
])("`%s` only reads: %s", (line, reads) => expect(reviewCommand(line).effect === "read-only").toBe(reads));
