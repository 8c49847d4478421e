import { isatty } from "node:tty";
import { bound, formatBytes, knownAgent } from "@x/core/internal";
import { renderIndex, renderTopicChange } from "@x/handoff";
import { command, type Group } from "../../framework/command.ts";
import { readStdin } from "../../framework/input.ts";
import { onTerminal } from "../../framework/person.ts";
import { TASK, taskOf } from "./task.ts";

const write = command({
  summary: "Write a page from stdin",
  effect: "writes",
  usage: "PAGE",
  arity: [1, 1],
  example: 'echo "The cache key omits the locale" | waymark note write findings',
  options: { ...TASK, append: { help: "Add to the page instead of replacing it" } },
  async run(call) {
    if (isatty(0)) call.warn("Type the page, then press Ctrl-D.");
    const notebook = await taskOf(call).notebook();
    const page = notebook.write(call.args[0] ?? "", readStdin(), { append: call.flags.append });
    return { data: page, text: `Saved ${page.name} (${formatBytes(page.bytes)}).` };
  },
});

const read = command({
  summary: "Print a page",
  effect: "reads",
  usage: "PAGE",
  arity: [1, 1],
  example: "waymark note read findings",
  options: TASK,
  async run(call) {
    const notebook = await taskOf(call).notebook();
    const page = notebook.read(call.args[0] ?? "");
    return { data: page, text: page.text };
  },
});

const list = command({
  summary: "List the pages, with previews",
  effect: "reads",
  example: "waymark note list --task login-bug",
  options: TASK,
  list: true,
  async run(call) {
    const { task, notebook: open } = taskOf(call);
    const notebook = await open();
    const { items, omitted } = bound(notebook.index(), call.limit(40));
    const topic = notebook.topic();
    const expiredAt = notebook.expiredAt();
    const text = renderIndex(items, { topic, omitted, expiredAt, budget: Infinity });
    return { data: { items, omitted, task, topic, expiredAt }, text };
  },
});

const discard = command({
  summary: "Drop a page, and erase its text",
  effect: "writes",
  usage: "PAGE",
  arity: [1, 1],
  example: "waymark note discard findings",
  options: TASK,
  async run(call) {
    const [name = ""] = call.args;
    // Loaded here, since it would double the code that every other `note` command starts with.
    const { discardPage } = await import("@x/harness/internal");
    await discardPage(taskOf(call), name);
    return { data: { discarded: name }, text: `Discarded ${name}.` };
  },
});

const topic = command({
  summary: "Show or set the task's topic",
  effect: "writes",
  details: "A topic that is set on a terminal or with --yes, outside an agent's shell, is the user's, and wins.",
  usage: "[TOPIC]",
  arity: [0, Infinity],
  example: "waymark note topic login timeout",
  options: { ...TASK, clear: { help: "Remove the topic" } },
  async run(call) {
    const notebook = await taskOf(call).notebook();
    const by = !knownAgent(call.env) && (call.yes || onTerminal()) ? "human" : "agent";
    if (call.flags.clear) notebook.clearTopic(by);
    else if (call.args.length > 0) {
      const change = notebook.setTopic(call.args.join(" "), by);
      return { data: change, text: renderTopicChange(change) };
    }
    const now = notebook.topic();
    const text = now ? renderTopicChange({ topic: now, accepted: !call.flags.clear }) : "This task has no topic.";
    return { data: { topic: now ?? null }, text };
  },
});

export default {
  summary: "Keep a task's notebook",
  example: "waymark note list",
  commands: { write, read, list, discard, topic },
} satisfies Group;
