import { createInterface } from "node:readline/promises";
import { stripControls } from "@x/core";
import { shareState } from "@x/core/states";
import { describeCopy, openLibraries, split } from "@x/harness/internal";

/** Asks the person at the terminal what a copied repository's state should be, if nobody has said yet. */
export async function askAboutCopy(): Promise<void> {
  const libraries = openLibraries({}, { reader: "tool", notify: () => undefined });
  const copy = describeCopy(libraries);
  if (!copy) return;
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const choices = "1) Share one state  2) Split, starting from a copy of it  3) Start empty  (Enter decides later)";
  const answer = (await lines.question(`${stripControls(copy)}\n${choices}: `).catch(() => "")).trim();
  lines.close();
  if (answer === "1") shareState(libraries.workspace);
  if (answer === "2" || answer === "3") await split(libraries, { empty: answer === "3" });
}
