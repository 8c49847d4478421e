// What the four adapters share: a harness, a loop, and child agents that are the same adapter again.
import { newId } from "@x/core/internal";
import {
  type ChildRequest,
  createHarness,
  type Harness,
  type HarnessOptions,
  type Loop,
  type LoopOptions,
} from "@x/harness";

/** Options of every adapter. */
export interface WaymarkOptions extends HarnessOptions, Omit<LoopOptions, "runChild" | "child"> {
  /** A harness to share between conversations, which you then close. Otherwise one is made from these options. */
  harness?: Harness;
  /** `false` leaves out the spawn tool. */
  spawn?: boolean;
}

/** Waymark's side of one conversation. */
export interface Waymark {
  readonly harness: Harness;
  readonly loop: Loop;
  /** Ends background commands, and the harness unless you gave it. */
  close(): Promise<void>;
}

/** Runs a child to its end in the SDK's own loop, and gives its last text. */
type RunInSdk = (child: Waymark, request: ChildRequest) => Promise<string>;

/** The steps that a child may take. */
export const CHILD_STEPS = 50;

function around(harness: Harness, options: LoopOptions, ownsHarness: boolean): Waymark {
  const loop = harness.loop(options);
  async function close(): Promise<void> {
    await loop.conversation.close();
    if (ownsHarness) await harness.close();
  }
  return { harness, loop, close };
}

export function openWaymark(host: string, options: WaymarkOptions, runInSdk: RunInSdk): Waymark {
  // Adding Waymark must not give a shell to an agent that had none.
  const harness = options.harness ?? createHarness({ host, without: ["run"], ...options });

  async function runChild(request: ChildRequest): ReturnType<NonNullable<LoopOptions["runChild"]>> {
    const task = options.task ?? parent.loop.id;
    const child = around(
      harness,
      { ...options, id: `${task}/${newId()}`, task, child: true, readOnly: request.readOnly },
      false,
    );
    try {
      return { text: await runInSdk(child, request), usage: child.loop.usage };
    } finally {
      parent.loop.usage.input += child.loop.usage.input;
      parent.loop.usage.output += child.loop.usage.output;
      await child.close();
    }
  }

  // The user's capabilities may be getters, which a spread would read only once.
  const capabilities = Object.create(options.capabilities ?? null, { startsChildren: { value: true } });
  const spawning = options.spawn === false ? {} : { runChild, capabilities };
  const parent = around(harness, { ...options, ...spawning }, !options.harness);
  return parent;
}

/** Two system prompts as one. */
export const joined = (...parts: Array<string | undefined>): string => parts.filter(Boolean).join("\n\n");
