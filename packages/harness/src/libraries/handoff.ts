import {
  fileNotebookStorage,
  type Handoffs,
  type Notebook,
  type NotebookStorage,
  openHandoffs,
  openNotebook,
} from "@x/handoff";
import type { WiredLibraries } from "./libraries.ts";
import { reportProblems } from "./problems.ts";

export function wireHandoffs(libraries: WiredLibraries): Handoffs {
  const handoffs = openHandoffs({ dir: libraries.workspace.stateDir, clock: libraries.clock });
  reportProblems(libraries, handoffs);
  return handoffs;
}

export function wireNotebook(libraries: WiredLibraries, task: string, storage?: NotebookStorage): Notebook {
  const { workspace, clock } = libraries;
  if (storage) return openNotebook({ storage, clock });
  const file = fileNotebookStorage({ dir: workspace.stateDir, task, clock });
  reportProblems(libraries, file);
  return openNotebook({ storage: file, clock });
}
