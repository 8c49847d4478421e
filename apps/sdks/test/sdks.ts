// Each SDK with a shell and file tools of the app's own, which really run.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { z } from "zod";
import { APPS, chatWith } from "./apps/index.ts";

function ownTools({ cwd }) {
  const bash = ({ command }) => {
    const { stdout, stderr, status } = spawnSync("bash", ["-c", command], { cwd, encoding: "utf8" });
    return { stdout, stderr, exitCode: status };
  };
  const read = ({ path }) => readFileSync(resolve(cwd, path), "utf8");
  function write(path) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, "x");
    return "Written.";
  }
  return [
    { name: "bash", schema: z.object({ command: z.string() }), run: bash },
    { name: "read_file", schema: z.object({ path: z.string() }), run: read },
    {
      name: "write_file",
      schema: z.object({ path: z.string() }),
      run: ({ path }) => write(path),
    },
    { name: "stamp", schema: z.object({ where: z.string() }), run: ({ where }) => write(where) },
  ];
}

export const SDKS = Object.fromEntries(
  Object.entries(APPS).map(([name, open]) => [
    name,
    (fetch, options, stream) => chatWith(open, { fetch, options, stream, tools: ownTools(options) }),
  ]),
);
