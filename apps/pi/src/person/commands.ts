import { describeError, escapeText, WaymarkError } from "@x/core";
import { renderStats } from "@x/harness";
import { filesToTrust, linesToWrite } from "@x/host-kit";
import type { Pi } from "../host.ts";
import { ourMessage } from "../messages.ts";
import type { Runtime } from "../runtime.ts";
import { confirmEach, reviewInbox, undo } from "./inbox.ts";
import { type StatusLine, statusText } from "./status.ts";

/** Gives the text to show. `rest` is what followed the command and its verb. */
type Handler = (runtime: Runtime, rest: string) => Promise<string>;

interface SlashCommand {
  description: string;
  verbs?: Record<string, Handler>;
  /** With no verb, `bare` is given all the text if the command is `free`, and else only runs without any. */
  bare: Handler;
  free?: true;
}

async function setReadOnly(runtime: Runtime, wanted?: boolean): Promise<string> {
  const readOnly = wanted ?? !(await runtime.main.conversation.isReadOnly());
  runtime.setModes({ readOnly });
  return readOnly ? "Read-only mode is on: no file can be changed." : "Read-only mode is off.";
}

function setPaused(paused: boolean): Handler {
  return async (runtime) => {
    runtime.setModes({ paused });
    return paused ? "Digests are off: the model gets Pi's own output, which is still kept." : "Digests are on.";
  };
}

async function requestHandoff({ pi, main }: Runtime, next: string): Promise<string> {
  // As the latest typed message, it is what the handoff carries as the open request.
  if (next) main.typed.push(next);
  const steps =
    "The user asks for a handoff. Put what will be needed again in the notebook, then call waymark_handoff.";
  const text = next ? `${steps}\nAfter it they want: ${escapeText(next)}` : steps;
  pi.sendMessage(ourMessage([`<waymark-request>${text}</waymark-request>`]), { triggerTurn: true, deliverAs: "steer" });
  return "Asked the model to hand off.";
}

async function consolidate({ harness, closed, say }: Runtime, flag: string): Promise<string> {
  if (flag && flag !== "--dry-run")
    throw new WaymarkError("usage", `/memories consolidate has no "${flag}".`, { hint: "It takes: --dry-run." });
  say("Reading past conversations with Pi's model…");
  return (await harness.consolidate({ dryRun: Boolean(flag), signal: closed.signal })).text;
}

const setTopic: Handler = async ({ main }, name) =>
  `Topic: ${(await main.conversation.notebook()).setTopic(name, "human").topic.name}`;

const COMMANDS: Record<string, SlashCommand> = {
  memories: {
    description: "Memory: list [kind], inbox, undo ID, trust, write ID, prune, consolidate, why [id or words]",
    bare: ({ main }) => main.conversation.views.recentMemories(),
    verbs: {
      list: ({ main }, kind) => main.conversation.views.memories(kind),
      inbox: reviewInbox,
      undo,
      trust: async (runtime) => confirmEach(runtime, await filesToTrust(runtime.harness)),
      write: async (runtime, words) => confirmEach(runtime, await linesToWrite(runtime.harness, words)),
      prune: ({ main }) => main.conversation.views.prune(),
      consolidate,
      why: ({ main }, query) => main.conversation.views.why(query),
    },
  },
  consolidate_memories: { description: "The same as /memories consolidate", free: true, bare: consolidate },
  decisions: {
    description: "The latest decisions, or those that match an id or words",
    free: true,
    bare: ({ main }, query) => main.conversation.views.decisions(query),
  },
  notebook: {
    description: "This task's pages; give a topic to name it, or show PAGE",
    free: true,
    bare: (runtime, topic) => (topic ? setTopic(runtime, topic) : runtime.main.conversation.views.notebook()),
    verbs: { topic: setTopic, show: ({ main }, page) => main.conversation.views.notebook(page) },
  },
  handoff: { description: "Go on in a fresh context; add what to do next", free: true, bare: requestHandoff },
  readonly: {
    description: "Switch read-only mode, or set it: on, off",
    bare: (runtime) => setReadOnly(runtime),
    verbs: { on: (runtime) => setReadOnly(runtime, true), off: (runtime) => setReadOnly(runtime, false) },
  },
  waymark: {
    description: "What Waymark has saved and cost; off and on switch digests",
    bare: async ({ main, harness }) =>
      `${statusText(await main.conversation.status())}\n${renderStats(await harness.stats())}`,
    verbs: { on: setPaused(false), off: setPaused(true) },
  },
};

function dispatch(
  runtime: Runtime,
  name: string,
  { verbs = {}, bare, free }: SlashCommand,
  args: string,
): Promise<string> {
  const [, verb = "", rest = ""] = /^(\S*)\s*(.*)$/s.exec(args) ?? [];
  const handler = Object.hasOwn(verbs, verb) ? verbs[verb] : undefined;
  if (handler) return handler(runtime, rest);
  if (free || !args) return bare(runtime, args);
  throw new WaymarkError("usage", `/${name} has no "${verb}".`, {
    hint: `It takes: ${Object.keys(verbs).join(", ")}.`,
  });
}

export function addCommands(pi: Pi, current: () => Runtime, status: StatusLine): void {
  async function show(work: (runtime: Runtime) => Promise<string>): Promise<void> {
    const runtime = current();
    try {
      runtime.say(await work(runtime));
    } catch (error) {
      runtime.say(describeError(error), "error");
    }
    await status.refresh();
  }

  for (const [name, command] of Object.entries(COMMANDS)) {
    pi.registerCommand(name, {
      description: command.description,
      getArgumentCompletions(prefix) {
        // A verb that is typed out is not offered, or Enter would only complete it again.
        const verbs = Object.keys(command.verbs ?? {}).filter((verb) => verb.startsWith(prefix) && verb !== prefix);
        return verbs.length > 0 ? verbs.map((value) => ({ value, label: value })) : null;
      },
      handler: (args) => show((runtime) => dispatch(runtime, name, command, args.trim())),
    });
  }
  pi.registerShortcut("alt+r", { description: "Switch read-only mode", handler: () => show(setReadOnly) });
}
