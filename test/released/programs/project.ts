// What every program starts from: a small repository and a home of its own, removed when the process ends.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const FILES: Record<string, string> = {
  "src/price.ts": "export function price(cents: number): number {\n  return cents / 100;\n}\n",
  "src/cart.ts":
    'import { price } from "./price.ts";\n\nexport class Cart {\n  total(): number {\n    return price(250);\n  }\n}\n',
  "build.js": `for (let n = 1; n <= 3000; n++) {
  console.log("compiling module " + n);
  if (n === 400) console.log("src/price.ts:2:10: error E4012: the rate must be positive");
}
process.exitCode = 2;
`,
};

export interface Project {
  cwd: string;
  home: string;
  /** An empty folder outside the repository. */
  spare: string;
  env: Record<string, string | undefined>;
}

export function makeProject(): Project {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "waymark-released-")));
  process.once("exit", () => rmSync(top, { recursive: true, force: true, maxRetries: 3 }));
  const cwd = join(top, "shop");
  const home = join(top, "home");
  const spare = join(top, "spare");
  mkdirSync(spare);
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const env = { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, HOME: top, WAYMARK_HOME: home };
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  const git = (...args: string[]) => execFileSync("git", [...author, ...args], { cwd, env });
  git("init", "--quiet", "--initial-branch=main");
  git("add", "--all");
  git("commit", "--quiet", "--message=Start");
  return { cwd, home, spare, env };
}

/** A Pi transcript of one question and its answer. */
export function writeTranscript(dir: string, cwd: string): string {
  const timestamp = "2026-12-20T10:00:00.000Z";
  const say = (id: string, parentId: string | null, role: string, text: string) => ({
    type: "message",
    id,
    parentId,
    timestamp,
    message: { role, content: [{ type: "text", text }] },
  });
  const entries = [
    { type: "session", version: 3, id: "0198aaaa-0000-7000-8000-000000000001", timestamp, cwd },
    say("m1", null, "user", "Why does the invoice exporter time out?"),
    say("m2", "m1", "assistant", "The invoice exporter waits for a lock."),
  ];
  const file = join(dir, "2026-12-20T10-00-00-000Z_0198aaaa-0000-7000-8000-000000000001.jsonl");
  writeFileSync(file, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
  return file;
}
