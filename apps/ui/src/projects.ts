// The person's repositories, each with a harness that stays open.
import { basename } from "node:path";
import { type Env, hashOf, loadConfig, openWorkspace, WaymarkError } from "@x/core/internal";
import { knownProjects } from "@x/core/states";
import { createHarness, type Harness, type LentModel } from "@x/harness";
import type { WiredLibraries } from "@x/harness/governing";
import { openReading, type Reading } from "./reading.ts";

export interface ProjectsOptions {
  cwd: string;
  env: Env;
  /** The hosts' models, for learning from history once the person asks for it. */
  models(): readonly LentModel[];
}

export interface Project {
  /** For addresses. It is made from the path, since a repository has no id until something is stored for it. */
  key: string;
  name: string;
  root: string;
}

export interface OpenProject extends Project {
  harness: Harness;
  libraries: WiredLibraries;
  reading: Reading;
}

export interface Projects {
  /** The one that the command was started in comes first. */
  list(): Project[];
  /** Throws `not-found` for a key that `list` does not give. */
  open(key?: string): Promise<OpenProject>;
  close(): Promise<void>;
}

const projectAt = (root: string): Project => ({ key: hashOf(root, 8), name: basename(root) || root, root });

export function openProjects({ cwd, env, models }: ProjectsOptions): Projects {
  const start = openWorkspace({ cwd, env });
  const opened = new Map<string, OpenProject & { settings: string }>();
  const harnesses: Harness[] = [];

  function list(): Project[] {
    const others = knownProjects(start.home).filter(({ id }) => !start.identified || id !== start.id);
    return [start.root, ...others.map(({ root }) => root).sort()].map(projectAt);
  }

  async function open(key = projectAt(start.root).key): Promise<OpenProject> {
    const project = opened.get(key) ?? list().find((each) => each.key === key);
    if (!project) throw new WaymarkError("not-found", "Waymark knows no such repository. It may have been moved.");
    // A harness reads its settings once.
    const settings = JSON.stringify((await loadConfig(openWorkspace({ cwd: project.root, env }))).config);
    const last = opened.get(key);
    if (last?.settings === settings) return last;
    const harness = createHarness({ cwd: project.root, env, command: "waymark" });
    harnesses.push(harness);
    const reading = last?.reading ?? openReading(harness, models);
    const next = {
      ...projectAt(project.root),
      harness,
      libraries: harness.libraries as WiredLibraries,
      reading,
      settings,
    };
    opened.set(key, next);
    return next;
  }

  return {
    list,
    open,
    async close() {
      await Promise.all([...opened.values()].map(({ reading }) => reading.stop()));
      await Promise.all(harnesses.map((harness) => harness.close()));
    },
  };
}
