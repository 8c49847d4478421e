import { expect, test } from "vitest";
import { renderReview, reviewCommand } from "../index.ts";

const find = (line, program) => reviewCommand(line).commands.find((command) => command.program === program);

test("commands are found through pipes, substitutions and launchers", () => {
  const { commands } = reviewCommand(`ls | env A=1 xargs -n1 sh -c 'echo "$(waymark run -- rm x)"'`);
  expect(commands.map(({ program }) => program)).toEqual(["ls", "env", "xargs", "sh", "waymark", "rm", "echo"]);
  expect(commands[5]).toMatchObject({
    argv: ["rm", "x"],
    via: ["env", "xargs", "sh", "waymark run"],
    effect: "destructive",
  });
});

test.each([
  ["waymark run --intent 'find it' --check -- git push", "run"],
  ["waymark run git push", "run"],
  ["waymark run -- 'git push | cat'", "run"],
  ["./node_modules/.bin/waymark guard --no-sandbox -- git push", "guard"],
  ["npx -y waymark@0.1.0 run -- git push", "run"],
  ["pnpm exec waymark run -- git push", "run"],
  ["npm exec -- waymark run -- git push", "run"],
  ["'/my node/bin/node' --no-warnings \"$HOME/w/waymark.js\" out exec c1 -- git push", "out exec"],
  ["& 'C:/Program Files/w/waymark.cmd' run -- git push", "run"],
  [String.raw`C:\Users\me\bin\waymark.cmd run -- git push`, "run"],
  ["some-launcher waymark run -- git push", "run"],
])("the wrapper is seen through in: %s", (line, inside) => {
  expect(find(line, "git")).toMatchObject({ inside, argv: ["git", "push"] });
});

test.each([
  ["waymark run -- ls", "shown"],
  ["waymark run -- ls 2>&1", "shown"],
  ["cat f | waymark run -- sh -c 'ls | wc > f'", "shown"],
  ["waymark run -- ls | head", "piped"],
  ["(cd a && npx waymark run -- ls) | head", "piped"],
  ["waymark run -- ls > f", "redirected"],
  ["{ waymark run -- ls; } &> /dev/null", "redirected"],
  ["x=$(waymark run -- ls)", "substituted"],
  ["diff <(waymark run -- ls) f", "substituted"],
])("the wrapper's output in `%s` is %s", (line, output) => {
  expect(reviewCommand(line).commands.find((command) => command.wrapper)?.output).toBe(output);
});

test("argv is given only where it is exact", () => {
  expect(find(String.raw`git commit -m "a b" 'c'\ d $'e\n'`, "git")?.argv).toEqual([
    "git",
    "commit",
    "-m",
    "a b",
    "c d",
    "e\n",
  ]);
  for (const word of ["$x", '"$x"', "*.ts", "{a,b}", "~/a", "$(pwd)"]) {
    expect(find(`git add ${word}`, "git")?.argv, word).toBeUndefined();
    expect(find(`git add ${word}`, "git")?.prefix).toEqual(["git", "add"]);
  }
  expect(find("ls | xargs rm", "rm")?.argv).toBeUndefined();
});

test("files that are plainly read are named, following cd", () => {
  const line =
    "head -n 5 a.ts; (cd src && sed -n 1,9p b.ts); grep -n x.y c.ts lib; wc < d; cat $f *.md; waymark nav show e.ts::A; cd $d; cat f";
  expect(reviewCommand(line).commands.flatMap(({ reads }) => reads)).toEqual(["a.ts", "src/b.ts", "c.ts", "d", "e.ts"]);
});

test.each(
  Object.entries({
    "read-only": [
      "",
      "echo 'rm -rf x; waymark trust'",
      "grep waymark install",
      "waymark memory recall x",
      "waymark trust --help",
      "git clean -nd",
    ],
    writing: [
      "git push",
      "git checkout -b a.b",
      "npm install",
      "waymark memory propose x",
      "waymark dec export --output f",
    ],
    unknown: [
      "./ls",
      "npm test",
      "$cmd",
      "PATH=. ls",
      "constructor",
      "sudo ls",
      "rg --pre x y",
      "waymark run -- python3 -c 1",
    ],
    destructive: [
      "rm -rf d",
      "git push -f",
      "git push origin :a",
      "git reset --hard",
      "sudo /bin/rm f",
      "psql -c 'DROP TABLE t'",
      "kubectl -n a delete pod b",
    ],
    "person-only": [
      ..."add approve reject revise defer forget undo merge retire"
        .split(" ")
        .map((action) => `waymark memory ${action} x`),
      ..."share trust restore install uninstall"
        .split(" ")
        .map((name) => `env -u CODEX_SESSION_ID npx waymark ${name} --yes`),
      "script -qc 'waymark dec forget 1' log",
      "waymark memory $action 1",
      "waymark memory add --anchor --help",
      "bash <<EOF\nwaymark trust\nEOF",
    ],
  }).flatMap(([effect, lines]) => lines.map((line) => [line, effect])),
)("`%s` is %s", (line, effect) => expect(reviewCommand(line).effect).toBe(effect));

test.each(["ls 'a", "echo $(ls", "if true; then", "sh -c 'ls |'", "ls )", `${"eval ".repeat(40)}ls`, "$(".repeat(600)])(
  "bad shell %# is reported and never read-only",
  (line) => {
    const review = reviewCommand(line);
    expect(review.errors).not.toEqual([]);
    expect(review.effect).toBe("unknown");
  },
);

test("random shell never throws, and never hides a command that comes first", () => {
  const pieces =
    "ls|sed|awk|git|sh -c|xargs|find -exec|waymark run|env|-e|--|'|\"|$(|)|`|{|}|;|&&|>|<<E|\n|\\|$x|*|((|[[|s/a/".split(
      "|",
    );
  let seed = 7;
  const next = () => {
    seed = (seed * 48271) % 2147483647;
    return pieces[seed % pieces.length];
  };
  for (let round = 0; round < 3000; round++) {
    const line = `rm x\n${Array.from({ length: 1 + (round % 12) }, next).join(" ")}`;
    const review = reviewCommand(line);
    expect(["destructive", "person-only"], line).toContain(review.effect);
    expect(review.errors.join(), line).not.toContain("TypeError");
    expect(Buffer.byteLength(renderReview(review, 400))).toBeLessThanOrEqual(400);
  }
});
