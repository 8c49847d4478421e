// A project that already has a Pi extension's memory is told, once, that it can be imported.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { plural, writeAtomically } from "@x/core/internal";
import type { Agent } from "../../conversation/agent.ts";
import { ifCommand } from "../for-person.ts";

/** The newer place comes first: it starts as a copy of the older. */
const PLACES = [".pi/memory", ".pi/MEMORY.md"];

export async function offerImport({
  libraries,
  isChild,
  notify,
}: Pick<Agent, "libraries" | "isChild" | "notify">): Promise<void> {
  const { workspace } = libraries;
  if (isChild || !libraries.has("memory")) return;
  const folders = [...new Set([workspace.root, workspace.cwd])];
  const path = folders.flatMap((folder) => PLACES.map((place) => join(folder, place))).find((one) => existsSync(one));
  if (!path) return;
  const marker = join(workspace.stateDir, "memory", "import-offered");
  if (existsSync(marker)) return;
  const memory = await libraries.memory();
  const plan = await memory.planImport({ env: libraries.env });
  const own = plan.claims.filter(({ ref }) => /(?:^|\/)\.pi\/(?:memory\/|MEMORY\.md)/.test(ref));
  const { outcomes } = memory.import({ ...plan, claims: own }, { dryRun: true });
  const count = outcomes.filter(({ outcome }) => outcome === "waiting").length;
  writeAtomically(marker, "");
  if (count === 0) return;
  const place = PLACES.find((name) => path.endsWith(join(name)));
  notify(
    `${place} holds ${plural(count, "note")} that Waymark lacks.${ifCommand(libraries, " To review them, run: waymark memory import", "")}`,
  );
}
