import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

/** Every command of a built checkout with its flags, as its `--help` gives them. */
export async function listCommands(checkout, words = []) {
  const args = [join(checkout, "dist/bin/waymark.cjs"), ...words, "--help"];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  const table = stdout.split("\n\nExample:")[0].split("\n\n").at(-1);
  if (!stdout.includes("COMMAND [--help]")) {
    return [{ path: words.join(" "), flags: table.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm) }];
  }
  const found = [];
  for (const name of table.match(/(?<=^ {2})\S+/gm)) found.push(...(await listCommands(checkout, [...words, name])));
  return found;
}
