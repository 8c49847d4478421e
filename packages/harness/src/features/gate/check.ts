// What the gate's checks have in common.
import type { Agent } from "../../conversation/agent.ts";
import type { InspectedCall } from "./inspect.ts";

export type Checked = Pick<Agent, "libraries" | "host" | "state" | "isReadOnly" | "notify" | "taskMessages">;

/** A reason to stop a call once. */
export interface Stop {
  /** The same for the same reason, and holding no text that may change between two tries. */
  cause: string;
  /** Why, and what to do in its place. */
  text: string;
  /** The record whose rule it is. */
  record?: string;
  /** What to ask the person, in a host that can, in place of stopping the model. */
  question?: string;
}

/** A check can refuse a call for good, stop it once, or give a line to run in its place. */
export interface Finding {
  refusal?: string;
  stops?: Stop[];
  rewrite?: string;
}

/** `isWrapped` says that all of a shell line will run inside our own tool, where a host's rules cannot see it. */
export type Check = (agent: Checked, inspected: InspectedCall, isWrapped: boolean) => Promise<Finding>;
