import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { BIN, git, readTree, scratchDir, scratchProject, writeFiles } from "@x/test-fixtures";
import { expect, test } from "vitest";

const FILES = {
  "src/cart.ts": 'import "./tax";\nexport class Cart {\n  total() {\n    return 1;\n  }\n}\n',
  "src/tax.ts": "export const RATE = 2;\n",
};

test("every kind of query answers, and none writes to the repository or its .git", () => {
  const { waymark, json, dir } = scratchProject(FILES);
  const before = readTree(dir);
  expect(json(["nav", "outline", "cart.ts"], { cwd: join(dir, "src") })).toMatchObject({
    items: [
      { file: "src/cart.ts", path: "Cart", kind: "class", startLine: 2, endLine: 6 },
      { file: "src/cart.ts", path: "Cart::total", kind: "method", startLine: 3, endLine: 5 },
    ],
    omitted: 0,
  });
  expect(waymark(["nav", "show", "src/cart.ts::total"]).stdout).toBe(
    "src/cart.ts:3-5 Cart::total\n  total() {\n    return 1;\n  }\n",
  );
  expect(waymark(["nav", "search", "RATE"]).stdout).toContain("1: export const RATE = 2;");
  expect(json(["nav", "find", "the tax rate is wrong"]).items[0].file).toBe("src/tax.ts");
  expect(waymark(["nav", "find", "-"], { input: "Cart.total()" }).stdout).toContain("3-5 Cart::total (exact name");
  expect(json(["nav", "symbols", "Cart", "src"]).items[0].path).toBe("Cart");
  expect(waymark(["nav", "search", "-l", "RATE"]).stdout).toBe("src/tax.ts 1\n");
  expect(waymark(["nav", "map"]).stdout).toContain("2 class Cart");
  expect(waymark(["nav", "dependents", "src/tax.ts"]).stdout).toContain("src/cart.ts:1");
  expect(waymark(["nav", "references", "RATE", "--approximate"]).stdout).toContain("approximate");
  expect(readTree(dir)).toEqual(before);
});

test("the answer comes from the worktree that the command runs in", () => {
  const { waymark, dir } = scratchProject(FILES);
  const other = join(scratchDir(), "other");
  git(dir, "worktree", "add", "--quiet", other);
  writeFiles(other, { "src/tax.ts": "export const RATE = 3;\n" });
  expect(waymark(["nav", "symbols", "RATE"]).stdout).toContain("RATE = 2");
  expect(waymark(["nav", "symbols", "RATE"], { cwd: other }).stdout).toContain("RATE = 3");
});

test("--root confines, and faults go to stderr with their exit code", () => {
  const { waymark } = scratchProject({ ...FILES, "top.py": "x = 1\n" });
  expect(waymark(["nav", "show", "../top.py", "--root", "src"])).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("outside"),
  });
  expect(waymark(["nav", "search", "-E", "("])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("unclosed group"),
  });
});

test("a repository's own settings cannot name a server to run", () => {
  const command = [process.execPath, "-e", "require('fs').writeFileSync('ran', '')"];
  const { waymark, dir } = scratchProject({
    "a.zig": "fn f() void {}\n",
    ".waymark/config.json": JSON.stringify({ nav: { servers: { zig: { command } } } }),
  });
  expect(waymark(["nav", "references", "a.zig::f"]).stdout).toContain("no zig language server");
  expect(git(dir, "status", "--porcelain")).toBe("");
});

test("Swift, the heaviest grammar, is outlined in under 150 MB", () => {
  const { dir, env } = scratchProject({
    "a.swift": "struct A {\n  func f(a: Int) -> Int { return a + 1 }\n}\n".repeat(600),
  });
  const probe = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const { stdout, stderr } = spawnSync(process.execPath, ["--import", probe, BIN, "nav", "outline", "a.swift"], {
    cwd: dir,
    env,
    encoding: "utf8",
  });
  expect(stdout).toContain("struct A");
  expect(Number(stderr) / 1024).toBeLessThan(150);
});

test("each reader is told once what was settled about a file that it is shown", () => {
  const { waymark } = scratchProject({ "src/cart.ts": "export function total() {}\n" });
  const choices = ["--choice", "Integer cents", "--choice", "Floats", "--decision", "1", "--maker", "agent"];
  waymark(["dec", "add", "--context", "How to hold money", ...choices, "--file", "src/cart.ts"]);
  const show = (reader) => waymark(["nav", "show", "src/cart.ts::total", "--context", reader]);
  expect(show("one")).toMatchObject({
    stdout: expect.stringContaining("function total"),
    stderr: expect.stringMatching(/Integer cents.*Floats/),
  });
  expect(show("one").stderr).toBe("");
  expect(show("two").stderr).toContain("Integer cents");
});

test("show takes a name with no file, and find stops reading at its limit", () => {
  const { waymark } = scratchProject(FILES);
  expect(waymark(["nav", "show", "Cart.total"]).stdout).toMatch(
    /^\[Took Cart\.total as src\/cart\.ts::Cart::total\.\]\nsrc\/cart\.ts:3-5/,
  );
  expect(waymark(["nav", "find", "-"], { input: "x".repeat(270_000) }).stderr).toContain("The input is larger than");
});
