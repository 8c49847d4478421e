// Writing a record into the project's own instruction file, as a change that a person has seen.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { confine, hashOf, oneLine, WaymarkError } from "@x/core/internal";
import type { MemoryRecord } from "@x/memory-governance";
import type { WiredLibraries } from "../../libraries/libraries.ts";

const USUAL_FILES = ["AGENTS.md", "CLAUDE.md"];

/** A line to add at the end of an instruction file. */
export interface InstructionChange {
  id: string;
  /** From the root. */
  file: string;
  /** What is appended, with its line ends. Empty if the file already has the line. */
  added: string;
  /** Names the file's content when the change was planned. */
  revision: string;
  /** The change as a diff, for a person. */
  text: string;
}

/** Writes records into `AGENTS.md` or the like. The record stays in force, and a host that reads the file is not given it again. */
export interface InstructionFile {
  /** It writes nothing. By default the file is `AGENTS.md`, or `CLAUDE.md` if there is only that. */
  plan(id: string, file?: string): Promise<InstructionChange>;
  /** Call it only for a person who has seen the change. Throws `refused` if the file has changed since. */
  apply(change: InstructionChange): string;
}

const contentOf = (path: string): string => (existsSync(path) ? readFileSync(path, "utf8") : "");

function lineFor({ claim, scope, exceptions }: MemoryRecord): string {
  const where = scope.paths ? `In ${scope.paths.map((path) => `\`${path}\``).join(", ")}: ` : "";
  const except = exceptions.map((exception) => ` Except: ${exception}`).join("");
  return oneLine(`- ${where}${claim}${except}`);
}

export function openInstructionFile(libraries: WiredLibraries): InstructionFile {
  async function plan(given: string, named?: string): Promise<InstructionChange> {
    const { root } = libraries.workspace;
    const { isLive } = await import("@x/memory-governance");
    const record = (await libraries.memory()).get(given);
    const short = record.id.slice(0, 8);
    if (!isLive(record)) {
      throw new WaymarkError(
        "invalid",
        `${short} is ${record.status}, and only a record in force can be written down.`,
      );
    }
    if (record.scope.level === "branch") throw new WaymarkError("invalid", `${short} holds on one branch only.`);
    const file = named ?? USUAL_FILES.find((name) => existsSync(join(root, name))) ?? "AGENTS.md";
    const content = contentOf(confine(root, file));
    if (content.includes("\0"))
      throw new WaymarkError("invalid", `${file} is not UTF-8 text, so no line can be added.`);
    const line = lineFor(record);
    const change = { id: record.id, file, revision: hashOf(content, 16) };
    if (content.split(/\r?\n/).some((each) => each.trim() === line)) {
      return { ...change, added: "", text: `${file} already says so.` };
    }
    const end = content.includes("\r\n") ? "\r\n" : "\n";
    const last = content.trimEnd().split(/\r?\n/).at(-1) ?? "";
    const needsGap = last !== "" && !/^\s*[-*+] /.test(last) && !content.endsWith(end + end);
    const lead = (content && !content.endsWith("\n") ? end : "") + (needsGap ? end : "");
    const diff = [`${file}${content ? ", at its end:" : ", a new file:"}`, ...(last ? [`  ${last}`] : []), `+ ${line}`];
    return { ...change, added: lead + line + end, text: diff.join("\n") };
  }

  function apply({ file, added, revision, text }: InstructionChange): string {
    if (!added) return text;
    const path = confine(libraries.workspace.root, file);
    if (hashOf(contentOf(path), 16) !== revision) {
      throw new WaymarkError("refused", `${file} has changed since the preview, so nothing was written.`);
    }
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, added);
    return `Added to ${file}. A host that reads that file is no longer given the record as well.`;
  }

  return { plan, apply };
}
