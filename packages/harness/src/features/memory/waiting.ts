// The person is told once, in one line, when something new waits for them.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileState, hashOf, plural } from "@x/core/internal";
import type { Agent } from "../../conversation/agent.ts";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { mayHold } from "../../libraries/stored.ts";
import { howTo } from "../for-person.ts";

type Teller = Pick<Agent, "libraries" | "isChild" | "notify">;

/** Whether any of these has not been announced. From now on, all have been. */
function isNews({ workspace }: WiredLibraries, kind: string, names: readonly string[]): boolean {
  if (names.length === 0) return false;
  const announced = fileState<string[]>(join(workspace.stateDir, "memory", "cache"), `announced-${kind}`);
  const before = new Set(announced.read());
  const hashes = names.map((name) => hashOf(name, 12));
  if (hashes.every((hash) => before.has(hash))) return false;
  announced.write(hashes);
  return true;
}

/** Tells of lessons that were learnt in the background. */
export async function tellOfFindings({ libraries, isChild, notify }: Teller): Promise<void> {
  if (isChild || !mayHold(libraries, "memory")) return;
  const { asksForReview, isFinding } = await import("@x/memory-governance");
  const memory = await libraries.memory();
  const candidates = memory.list({ status: ["candidate"] }).items;
  const ids = candidates.filter((one) => isFinding(one) && asksForReview(one)).map(({ id }) => id);
  if (!isNews(libraries, "findings", ids)) return;
  const { omitted } = await memory.inbox({ limit: 0 });
  if (omitted > 0)
    notify(`Learnt from past conversations; ${plural(omitted, "item")} to review: ${howTo(libraries, "inbox")}`);
}

/** The names of the shared files that nobody has accepted here. */
async function untrustedFiles(libraries: WiredLibraries): Promise<string[]> {
  if (!existsSync(join(libraries.workspace.root, ".waymark", "shared"))) return [];
  const stores = [
    ...(libraries.has("memory") ? [await libraries.memory()] : []),
    ...(libraries.has("decisions") ? [await libraries.decisions()] : []),
  ];
  return stores.flatMap((store) => store.arrivals().files.map(({ name, revision }) => `${name} ${revision}`));
}

function describeUntrusted(libraries: WiredLibraries, count: number): string {
  const waits = count === 1 ? "waits" : "wait";
  return count > 0 ? `${plural(count, "shared file")} ${waits} for ${howTo(libraries, "trust")}.` : "";
}

/** One line that counts the shared files which wait for a person, or "". It holds none of their text. */
export async function untrustedLine(libraries: WiredLibraries): Promise<string> {
  return describeUntrusted(libraries, (await untrustedFiles(libraries)).length);
}

/** Tells of a teammate's files, and of shared records whose files are gone. */
export async function tellOfShared({ libraries, isChild, notify }: Teller): Promise<void> {
  if (isChild) return;
  const files = await untrustedFiles(libraries);
  if (isNews(libraries, "shared", files)) notify(describeUntrusted(libraries, files.length));
  if (!mayHold(libraries, "memory")) return;
  const memory = await libraries.memory();
  const count = memory.followShared().length;
  if (count > 0)
    notify(`The files of ${plural(count, "shared record")} are gone. To rule on that: ${howTo(libraries, "inbox")}`);
}
