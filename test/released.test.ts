// Runs the programs in `released/`, which were written against 0.1.0, as their authors would: compiled, on the built packages.
// `TEST_FROM_SOURCE=1` runs them on the libraries' sources instead, which needs no build of the libraries.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { ROOT } from "@x/test-fixtures";
import { afterAll, beforeAll, expect, it } from "vitest";
import { CHECKOUT } from "./checkout.ts";

const PROGRAMS = join(import.meta.dirname, "released/programs");
const LIBRARIES = [
  "core",
  "ctx-store",
  "decisions",
  "handoff",
  "harness",
  "memory-governance",
  "nav",
  "policy",
  "sessions",
];
const SLOW_MS = 180_000;
const fromSource = Boolean(process.env.TEST_FROM_SOURCE);
const dir = mkdtempSync(join(tmpdir(), "waymark-programs-"));
process.env.WAYMARK_BIN = join(CHECKOUT, "dist/bin/waymark.cjs");

async function node(...args) {
  const result = await promisify(execFile)(process.execPath, args, { cwd: dir }).catch((error) => error);
  expect(result.code ?? 0, `${result.stdout}${result.stderr}`).toBe(0);
}

beforeAll(async () => {
  if (fromSource) return;
  cpSync(PROGRAMS, dir, { recursive: true });
  writeFileSync(join(dir, "package.json"), '{"type":"module"}');
  mkdirSync(join(dir, "node_modules/@x"), { recursive: true });
  symlinkSync(join(ROOT, "node_modules/@types"), join(dir, "node_modules/@types"), "junction");
  for (const name of LIBRARIES) {
    symlinkSync(join(CHECKOUT, "packages", name), join(dir, "node_modules/@x", name), "junction");
  }
  const flags = ["--strict", "--module", "nodenext", "--target", "es2023", "--types", "node", "--skipLibCheck"];
  await node(join(ROOT, "node_modules/typescript/bin/tsc"), ...flags, ...readdirSync(PROGRAMS));
}, SLOW_MS);
afterAll(() => rmSync(dir, { recursive: true, force: true }));

it.each([...LIBRARIES, "tools", "command"])(
  "the released %s program still compiles and passes",
  (name) => (fromSource ? import(`./released/programs/${name}.ts`) : node(`${name}.js`)),
  SLOW_MS,
);
