// State that did not follow its project, and how to bring it back.
import { plural } from "@x/core/internal";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { mayHold } from "../../libraries/stored.ts";
import type { Finding } from "./check-up.ts";
import { COPY_CHOICES, describeCopy } from "./copy.ts";

const MAX_NAMED = 5;

async function deletedBranches(libraries: WiredLibraries): Promise<Finding[]> {
  if (!mayHold(libraries, "memory")) return [];
  const memory = await libraries.memory();
  const lost = memory.list({ level: "branch", anyBranch: true }).items.filter(({ scope }) => scope.branchGone);
  if (lost.length === 0) return [];
  const named = lost.slice(0, MAX_NAMED).map(({ id, scope }) => `${id.slice(0, 8)} (${scope.branch})`);
  return [
    {
      ok: true,
      what: `${plural(lost.length, "record")} held on a branch that has been deleted: ${named.join(", ")}.`,
      fix: "Keep one with `waymark memory revise ID --scope branch` (this branch) or `--scope project`, or retire it.",
    },
  ];
}

export async function findStrandedState(libraries: WiredLibraries): Promise<Finding[]> {
  const { copiesOf, findStranded } = await import("@x/core/states");
  const stranded = findStranded(libraries.workspace);
  const related = stranded.filter((state) => state.related).slice(0, MAX_NAMED);
  const findings = related.map(
    ({ id, root, holds }): Finding => ({
      ok: true,
      what: `State is stranded that may be this project's. It was last used in ${root}, and holds ${holds.join(", ")}.`,
      fix: `Bring it back with \`waymark state adopt ${id}\`.`,
    }),
  );
  if (stranded.length > related.length) {
    findings.push({
      ok: true,
      what: `The home has ${plural(stranded.length - related.length, "stranded state")} of folders that are gone.`,
      fix: "If this project was one of them, see `waymark state list`.",
    });
  }
  const undecided = describeCopy(libraries);
  if (undecided) findings.push({ ok: true, what: undecided, fix: COPY_CHOICES });
  const copies = copiesOf(libraries.workspace);
  if (copies.length > 0) {
    findings.push({
      ok: true,
      what: `This repository shares its memory and decisions with a copy: ${copies.slice(0, MAX_NAMED).join(", ")}.`,
      fix: "If they are two projects, run `waymark state split` in the newer one; add --empty to start it with nothing.",
    });
  }
  // A store that cannot be read is another check's finding.
  return [...findings, ...(await deletedBranches(libraries).catch(() => []))];
}
