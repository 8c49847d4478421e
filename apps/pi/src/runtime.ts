import { AsyncLocalStorage } from "node:async_hooks";
import { stripControls, WaymarkError } from "@x/core";
import { PI } from "@x/core/hosts";
import { type Action, type Conversation, type ConversationOptions, createHarness, type Harness } from "@x/harness";
import {
  type History,
  type Modes,
  mentionsMode,
  openHistory,
  promptsOn,
  readModes,
  saveModes,
  typedMessages,
} from "./history.ts";
import type { Context, Modules, Pi, PromptOptions, ToolContext } from "./host.ts";
import { completionOf, reportUsage, textsFor } from "./messages.ts";

/** Pi's `bash` is the run tool: a second shell would slip past the gates that other extensions put on it. */
export const HARNESS = { host: PI.name, without: ["run"], hostCap: PI.outputCap } as const;

/** Every tool can be called by its own name in either list. Under `lean`, the model is shown only two. */
export const toolset = (): "lean" | "full" => (process.env.WAYMARK_TOOLSET === "full" ? "full" : "lean");

/** The main agent or a child. */
export interface Agent {
  conversation: Conversation;
  /** Texts for the model that wait for the turn's end. */
  pending: string[];
  /** For a child, the spawn call that its tool calls are nested in. */
  spawnCall?: string;
  /** Stubs that the last request had and the session does not yet, by their messages' ids. */
  unsavedStubs?: Map<string, string>;
}

/** The main agent, on the branch that Pi is on. */
export interface Branch extends Agent {
  history: History;
  typed: string[];
  /** The prompts of a run with no person at a terminal. They are its task, and nobody's word. */
  scripted: string[];
  /** It has a past that the model should be reminded of. */
  resumed: boolean;
  /** What this context believes of read-only mode; `undefined` if that is not known. */
  toldReadOnly: boolean | undefined;
}

/** One Pi session, from `session_start` to `session_shutdown`. */
export interface Runtime {
  pi: Pi;
  modules: Modules;
  ctx: Context;
  harness: Harness;
  main: Branch;
  children: Set<Agent>;
  modes: Modes;
  /** What the main agent's system prompt was last built from. */
  promptOptions?: PromptOptions;
  /** Says whose call a hook is looking at: children's calls pass through the parent's hooks. */
  caller: AsyncLocalStorage<{ agent: Agent; call?: { id: string; ctx: ToolContext } }>;
  /** Once this has fired, `pi` and `ctx` throw. */
  closed: AbortController;
  /** Reads the branch again, after Pi has moved to another. */
  reopen(): void;
  setModes(modes: Modes): void;
  /** Shows text to the person, on stderr if Pi has no interface. */
  say(text: string, level?: "info" | "warning" | "error"): void;
  /** Shows the notices among these actions, and gives the actions back. */
  showNotices(actions: Action[]): Action[];
}

async function complete(pi: Pi, ctx: Context, content: string, signal: AbortSignal): Promise<string> {
  if (!ctx.model)
    throw new WaymarkError("unavailable", "Pi has no model selected.", { hint: "Choose one with /model." });
  const messages = [{ role: "user", content, timestamp: Date.now() }];
  const reply = await ctx.modelRegistry.complete(ctx.model, { messages }, { signal });
  reportUsage(pi, "waymark-consolidation", reply);
  return completionOf(reply).text;
}

export function openRuntime(
  { pi, modules, ctx }: Pick<Runtime, "pi" | "modules" | "ctx">,
  { resumed, ...abilities }: { resumed: boolean } & Pick<ConversationOptions, "runChild" | "startJob">,
): Runtime {
  const harness = createHarness({
    ...HARNESS,
    cwd: ctx.cwd,
    transcriptDirs: [ctx.sessionManager.getSessionDir()].filter(Boolean),
    complete: (prompt, { signal }) => complete(pi, ctx, prompt, signal),
  });
  const modes = readModes(ctx);

  function openBranch(remind: boolean): Branch {
    const [history, typed] = [openHistory(pi, ctx), typedMessages(ctx)];
    const scripted = ctx.hasUI ? [] : promptsOn(ctx);
    const { notebook, state } = history;
    const id = ctx.sessionManager.getSessionId();
    const conversation = harness.conversation({
      id,
      notebook,
      state,
      toolset: toolset(),
      ...abilities,
      capabilities: { startsChildren: true, showsDialogs: ctx.hasUI },
      userMessages: () => typed,
      taskMessages: () => (scripted.length > 0 ? scripted : typed),
    });
    conversation.set(modes);
    const hasPast = ctx.sessionManager.getBranch().some(({ message }) => message?.role === "assistant");
    const toldReadOnly = mentionsMode(ctx) ? undefined : false;
    return { conversation, history, typed, scripted, pending: [], resumed: remind && hasPast, toldReadOnly };
  }

  const runtime: Runtime = {
    ...{ pi, modules, ctx, harness, modes },
    main: openBranch(resumed),
    children: new Set(),
    caller: new AsyncLocalStorage(),
    closed: new AbortController(),
    reopen() {
      void runtime.main.conversation.close();
      runtime.main = openBranch(false);
    },
    setModes(change) {
      Object.assign(modes, change);
      for (const { conversation } of [runtime.main, ...runtime.children]) conversation.set(change);
      saveModes(pi, change);
    },
    say(text, level = "info") {
      if (runtime.closed.signal.aborted) return;
      if (ctx.hasUI) ctx.ui.notify(stripControls(text), level);
      else process.stderr.write(`${stripControls(text)}\n`);
    },
    showNotices(actions) {
      const notices = textsFor(actions, "user");
      // As one, since Pi shows a notice in place of the one just before it.
      if (notices.length > 0) runtime.say(`Waymark: ${notices.join("\n")}`);
      return actions;
    },
  };
  return runtime;
}

/** The agent whose tool call is being handled. */
export function callingAgent(runtime: Runtime): Agent {
  return runtime.caller.getStore()?.agent ?? runtime.main;
}
