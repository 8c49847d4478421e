import { commands } from "../apps/cli/src/commands/index.ts";

async function* leaves(path, entry) {
  const loaded = entry.load ? (await entry.load()).default : entry;
  if (!loaded.commands) yield { path, ...loaded };
  else for (const [name, child] of Object.entries(loaded.commands)) yield* leaves(`${path} ${name}`.trim(), child);
}

/** Every command's definition, with the `path` that it is called by. */
export async function everyCommand() {
  const found = [];
  for await (const command of leaves("", commands)) found.push(command);
  return found;
}
