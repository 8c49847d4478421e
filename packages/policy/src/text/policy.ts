import { join } from "node:path";
import { clip, describeError, oneLine, WaymarkError } from "@x/core/internal";
import { builtInPolicyDir } from "../assets.ts";
import { moduleFiles, moduleName, readPolicyFile } from "./files.ts";
import { fitToHost, type HostTools } from "./tools.ts";

/** Guidance for one kind of work, which the agent loads when it needs it. */
export interface PolicyModule {
  name: string;
  /** Its first line of prose. */
  summary: string;
  text: string;
  source: "built-in" | "user";
  file: string;
}

/** Options of `loadPolicy`. */
export interface PolicyOptions extends HostTools {
  /** The user's folders, each with any of `standing.md`, `profile.md` and `modules/*.md`. A later folder wins. */
  dirs?: readonly string[];
  /** Use the short built-in rules, for a tool list whose own descriptions say when to call what. */
  lean?: boolean;
  /** For a bundled program: a copy of the package's assets. */
  assets?: string;
}

/** The policy as it was when loaded. Keep one for a whole conversation, so that the prompt does not change. */
export interface Policy {
  /** Exactly what the agent is given at the start: the rules, the modules' names and the user's profile. */
  standing: string;
  modules: PolicyModule[];
  /** Throws `not-found`, naming the modules that exist. */
  module(name: string): PolicyModule;
  /** One message for each of the user's files that was left out. */
  problems: string[];
}

const STANDING_BYTES = 8 << 10;
const MODULE_BYTES = 16 << 10;

/** Where a user's policy lives: one folder for all repositories, and one for this one. Neither is in the worktree. */
export function policyDirs(workspace: { home: string; identified: boolean; stateDir: string }): string[] {
  return [workspace.home, ...(workspace.identified ? [workspace.stateDir] : [])].map((dir) => join(dir, "policy"));
}

function summaryOf(text: string): string {
  const body = text.replace(/^---\n[\s\S]*?\n---\n/, "");
  return clip(oneLine(body.split("\n").find((line) => line.trim() && !line.startsWith("#")) ?? ""), 160);
}

/** Reads the built-in policy and the user's additions. A bad file of theirs is left out and reported; a missing asset throws. */
export function loadPolicy(options: PolicyOptions = {}): Policy {
  const problems: string[] = [];
  const attempt = <T>(read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      problems.push(`${describeError(error)} It was left out of the policy.`);
      return undefined;
    }
  };
  const byName = new Map<string, PolicyModule>();
  const profiles: string[] = [];
  let rules = "";
  for (const [index, dir] of [builtInPolicyDir(options.assets), ...(options.dirs ?? [])].entries()) {
    const standing = index === 0 && options.lean ? "lean.md" : "standing.md";
    rules = attempt(() => readPolicyFile(join(dir, standing), STANDING_BYTES)) ?? rules;
    profiles.push(attempt(() => readPolicyFile(join(dir, "profile.md"), STANDING_BYTES)) ?? "");
    for (const [name, file] of attempt(() => moduleFiles(join(dir, "modules"))) ?? []) {
      const text = attempt(() => readPolicyFile(file, MODULE_BYTES));
      const source = index === 0 ? "built-in" : "user";
      if (text) byName.set(name, { name, summary: summaryOf(text), text: fitToHost(text, options), source, file });
      else if (text === "") byName.delete(name);
    }
  }
  const names = [...byName.keys()].join(", ");
  const lead = options.lean
    ? "Modules for `waymark_policy`"
    : "Before such work, load its module once with `waymark_policy`";
  const offer = names && `${lead}: ${names}.`;
  const profile = profiles.filter(Boolean).join("\n\n");
  const parts = [fitToHost(rules, options), fitToHost(offer, options), profile && `## About the user\n\n${profile}`];
  return {
    standing: parts.filter(Boolean).join("\n\n"),
    modules: [...byName.values()],
    problems,
    module(name) {
      const found = byName.get(moduleName(name));
      if (found) return found;
      throw new WaymarkError("not-found", `There is no policy module "${clip(oneLine(name), 80)}".`, {
        hint: `Choose from: ${names}.`,
      });
    },
  };
}
