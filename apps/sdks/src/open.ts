// What the adapters share: a harness, a loop, and no power for the model that the app did not ask for.
import { AsyncLocalStorage } from "node:async_hooks";
import { hashOf, newId } from "@x/core/internal";
import {
  type ChildRequest,
  createHarness,
  type Harness,
  type Loop,
  type LoopOptions,
  type RunChild,
  type ToolResult,
  WaymarkError,
} from "@x/harness";
import type { Child, WaymarkOptions } from "./options.ts";

/** Waymark's side of one conversation. `await using` closes it. */
export interface Waymark extends AsyncDisposable {
  readonly harness: Harness;
  readonly loop: Loop;
  /** Sends what is new to a shared store, and ends background commands. It closes the harness too, unless you gave it. */
  close(): Promise<void>;
}

/** What an adapter works with. */
export interface Opened<Context> {
  waymark: Waymark;
  loop: Loop;
  isOurs(name: string): boolean;
  /** Runs one of Waymark's tools. */
  call(name: string, args: unknown, how: CallFacts<Context>): Promise<ToolResult>;
}

interface CallFacts<Context> {
  signal?: AbortSignal | null;
  context: Context;
  /** For a call that is made again when a run resumes. Its children then go on with their conversations. */
  id?: string;
  /** Is told what each of its children throws. */
  onChildError?(error: unknown): void;
}

/** A child's options carry this, so that its parent learns of the conversation that the app opens with them. */
const ON_OPEN = Symbol("onOpen");

interface OfChild {
  [ON_OPEN]?(child: Waymark): void;
}

/** Leaving out one part never adds another, so only `shell` and an empty `without` ask for a shell. */
function unaskedTools({ options }: Harness, { shell, omitTools = [] }: WaymarkOptions<never>): string[] {
  const hasShell = shell ?? options.without?.length === 0;
  const hasFiles = options.cwd !== undefined || options.files === "local";
  return [...omitTools, ...(hasShell ? [] : ["waymark_run"]), ...(hasFiles ? [] : ["waymark_nav"])];
}

export function openWaymark<Context>(host: string, options: WaymarkOptions<Context> & OfChild): Opened<Context> {
  const { runChild, spawn = runChild !== undefined } = options;
  if (spawn && !runChild)
    throw new WaymarkError("usage", "`spawn` needs a `runChild`, which runs a child with your own agent.");
  const harness = options.harness ?? createHarness({ host, ...options });
  const currentCall = new AsyncLocalStorage<CallFacts<Context> & { args: unknown }>();

  async function runThroughApp(request: ChildRequest): ReturnType<RunChild> {
    const task = options.task ?? loop.id;
    const call = currentCall.getStore();
    const name = call?.id ? hashOf(JSON.stringify([call.id, call.args, request.label]), 16) : newId();
    const opened: Waymark[] = [];
    const { runChild: _, ...inherited } = options;
    const own = { harness, id: `${task}/${name}`, task, child: true, spawn: false, readOnly: request.readOnly };
    const ofChild: Child["options"] & OfChild = { ...inherited, ...own, [ON_OPEN]: (child) => opened.push(child) };
    const counted = (): { input: number; output: number } => ({
      input: opened.reduce((all, child) => all + child.loop.usage.input, 0),
      output: opened.reduce((all, child) => all + child.loop.usage.output, 0),
    });
    let result: Awaited<ReturnType<RunChild>> | undefined;
    try {
      result = await runChild?.({ ...request, options: ofChild, context: call?.context as Context });
      return { text: result?.text ?? "", usage: result?.usage ?? counted() };
    } catch (error) {
      call?.onChildError?.(error);
      throw error;
    } finally {
      const { input, output } = result?.usage ?? counted();
      loop.usage.input += input;
      loop.usage.output += output;
      await Promise.all(opened.map((child) => child.close()));
    }
  }

  const loopOptions: LoopOptions = {
    ...options,
    wholeResults: true,
    omitTools: unaskedTools(harness, options),
    runChild: spawn ? runThroughApp : undefined,
  };
  const loop = harness.loop(loopOptions);
  const { conversation } = loop;
  if (options.shell && !harness.tools.some(({ name }) => name === "waymark_run")) {
    void loop.close();
    throw new WaymarkError(
      "usage",
      "`shell` needs the parts `run` and `output`, and an `executor` if the files are elsewhere.",
    );
  }

  async function close(): Promise<void> {
    await loop.close();
    if (!options.harness) await harness.close();
  }

  const waymark: Waymark = { harness, loop, close, [Symbol.asyncDispose]: close };
  options[ON_OPEN]?.(waymark);
  return {
    waymark,
    loop,
    isOurs: (name) => conversation.tools.some((tool) => tool.name === name),
    async call(name, args, how) {
      const signal = how.signal ?? undefined;
      await loop.ready(signal);
      const run = (): Promise<ToolResult> => conversation.call(name, args, { signal });
      // Following a call slows every promise of the process, so it is done only where there can be children.
      return spawn ? currentCall.run({ ...how, args }, run) : run();
    },
  };
}

/** Throws if one of the app's tools has the name of one of ours, since only one of them could be called. */
export function checkNames({ isOurs }: Pick<Opened<never>, "isOurs">, names: readonly string[]): void {
  const taken = names.find(isOurs);
  if (taken)
    throw new WaymarkError("usage", `There is already a tool named ${taken}. Give withWaymark only your own tools.`);
}

/** Two system prompts as one. */
export const joined = (...parts: Array<string | undefined>): string => parts.filter(Boolean).join("\n\n");
