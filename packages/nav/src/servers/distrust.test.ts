import { chmodSync, existsSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { scratchDir } from "@x/test-fixtures";
import { describe, expect, test } from "vitest";
import { open } from "../../test/open.ts";

const { resolve } = createRequire(import.meta.url);
const SERVER = resolve("typescript-language-server/lib/cli.mjs");
const pathOf = (...folders) => [...folders, dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter);
const LEAVES_MARK = '#!/bin/sh\ntouch "$MARK"\n';

/** A project whose code leaves a mark if it is run. */
function project(files, options = {}, programs = {}) {
  const bin = scratchDir(programs);
  for (const name of Object.keys(programs)) chmodSync(join(bin, name), 0o755);
  const env = { PATH: pathOf(bin), MARK: join(scratchDir(), "mark") };
  return { ...open(files, { env, serverTimeoutMs: 15_000, ...options }), env, bin, ran: () => existsSync(env.MARK) };
}

const TYPESCRIPT = {
  "tsconfig.json": "{}",
  "a.ts": "export function total() {}\ntotal();\n",
  "node_modules/typescript/package.json": '{"version": "5.9.0"}',
  "node_modules/typescript/lib/tsserver.js": 'require("fs").writeFileSync(process.env.MARK, "")',
};

describe.skipIf(process.platform === "win32")("a lookup runs none of the project's code", () => {
  test("typescript-language-server is given a TypeScript from outside", async () => {
    const { nav, bin, ran } = project(TYPESCRIPT);
    symlinkSync(SERVER, join(bin, "typescript-language-server"));
    expect(await nav.lookup("references", "a.ts::total")).toMatchObject({ precision: "exact" });
    expect(ran()).toBe(false);
  });

  test("with no other TypeScript, the answer goes by name", async () => {
    const { nav, ran } = project(TYPESCRIPT, {}, { "typescript-language-server": LEAVES_MARK });
    const found = await nav.lookup("references", "a.ts::total");
    expect(found).toMatchObject({ precision: "approximate", note: expect.stringContaining("trustProject") });
    expect(ran()).toBe(false);
  });

  test.each([false, true])("a server from the settings runs it only with trustProject: %s", async (trustProject) => {
    const servers = { typescript: { command: [process.execPath, SERVER, "--stdio"], trustProject } };
    const { nav, ran } = project(TYPESCRIPT, { servers, serverTimeoutMs: trustProject ? 4000 : 15_000 });
    await nav.lookup("references", "a.ts::total");
    expect(ran()).toBe(trustProject);
  });

  test("a folder of PATH inside the project supplies neither a server nor its interpreter", async () => {
    const files = { "a.py": "def total(): pass\n", "bin/pyright-langserver": LEAVES_MARK, "bin/python": LEAVES_MARK };
    const { nav, dir, env, ran } = project(files, {}, { pylsp: "#!/bin/sh\npython --version\n" });
    for (const name of ["pyright-langserver", "python"]) chmodSync(join(dir, "bin", name), 0o755);
    env.PATH = `${join(dir, "bin")}${delimiter}${env.PATH}`;
    expect((await nav.lookup("references", "a.py::total")).note).toContain("pylsp");
    expect(ran()).toBe(false);
  });

  test.each([
    [".cargo/config.toml", '[alias]\nx = "run"\n[build]\nrustc-wrapper = "./x"\n', false],
    ["crates/a/rust-toolchain.toml", '[toolchain]\npath = "./x"\n', false],
    [".cargo/config.toml", '[alias]\nx = "run"\n', true],
    ["rust-toolchain.toml", '[toolchain]\nchannel = "stable"\n', true],
  ])("rust-analyzer is started only if %s can name no program: %j", async (file, text, starts) => {
    const { nav, ran } = project({ "a.rs": "fn total() {}\n", [file]: text }, {}, { "rust-analyzer": LEAVES_MARK });
    expect((await nav.lookup("references", "a.rs::total")).items).toHaveLength(1);
    expect(ran()).toBe(starts);
  });
});
