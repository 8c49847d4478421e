// What a message or a command would bring up, and why. It runs nothing, and counts as no use of a record.
import { describeEnforcement } from "@x/memory-governance";
import { openAgent } from "../../conversation/agent.ts";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { inspectCall } from "../gate/inspect.ts";
import { findStops } from "../gate/rules.ts";
import { bearingOn } from "../reminders.ts";

export interface Outcome {
  id: string;
  /** `given` comes with the message or the result. `near` is close, and comes only if the agent searches. */
  effect: "stops" | "given" | "near";
  claim: string;
  why: string;
}

const NEAR = 5;

async function forMessage(libraries: WiredLibraries, text: string): Promise<Outcome[]> {
  const memory = await libraries.memory();
  const standing = new Set((await memory.context()).items.map(({ id }) => id));
  const given = (await memory.relevant(text)).items;
  const recalled = (await memory.recall(text, { explain: true, limit: NEAR + given.length })).items;

  function why(id: string, otherwise = ""): string {
    const words = recalled.find((record) => record.id === id)?.explanation?.matched ?? [];
    const shared =
      words.length > 0
        ? `It shares ${words.map((word) => `“${word}”`).join(", ")} with the message.`
        : "It matches the message.";
    return `${shared} ${standing.has(id) ? "It is also given at the start of every conversation." : otherwise}`.trim();
  }
  const near = recalled.filter(({ id }) => !given.some((record) => record.id === id));
  return [
    ...given.map(({ id, claim }): Outcome => ({ id, claim, effect: "given", why: why(id) })),
    ...near.map(({ id, claim, status }): Outcome => {
      const isWaiting = status === "candidate" || status === "unreviewed";
      return {
        id,
        claim,
        effect: "near",
        why: why(id, isWaiting ? "It has not been reviewed." : "That is too little to give it unasked."),
      };
    }),
  ];
}

async function forCommand(libraries: WiredLibraries, command: string): Promise<Outcome[]> {
  const memory = await libraries.memory();
  // A conversation that has just begun, and that nothing keeps.
  const agent = openAgent(libraries, { id: "try-out" }, libraries.notify);
  const inspected = await inspectCall(agent, { id: "", kind: "shell", command });
  const stopping = (await findStops(agent, inspected)).flatMap(({ record }) => record ?? []);
  const reminders = (await bearingOn(libraries, inspected)).filter(({ id }) => !stopping.includes(id));
  return [
    ...stopping.map(memory.get).map(({ id, claim, enforces }): Outcome => {
      return { id, claim, effect: "stops", why: `Its rule: ${describeEnforcement(enforces).join("; ")}.` };
    }),
    ...reminders.map(({ id, line, cause, isRecord }): Outcome => {
      return { id, claim: isRecord ? memory.get(id).claim : line, effect: "given", why: `It is tied to \`${cause}\`.` };
    }),
  ];
}

export function tryOut(libraries: WiredLibraries, kind: "message" | "command", text: string): Promise<Outcome[]> {
  return (kind === "message" ? forMessage : forCommand)(libraries, text);
}
