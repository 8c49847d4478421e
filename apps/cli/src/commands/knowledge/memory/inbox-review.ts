import { emitKeypressEvents, type Key } from "node:readline";
import { createInterface } from "node:readline/promises";
import { styleText } from "node:util";
import { describeError, oneLine, plural, stripControls } from "@x/core";
import { choicesFor, type InboxItem, type Memory, renderInboxItem } from "@x/memory-governance";

interface Action {
  label: string;
  /** Says what was done, or nothing if the item is still open. */
  run(): Promise<string | undefined>;
}

const { stdin, stdout } = process;
const paint = (style: "bold" | "dim" | "yellow" | "green" | "red", text: string): string =>
  stdout.hasColors() ? styleText(style, text) : text;
const say = (text: string): void => void stdout.write(`${text}\n`);

/** The next key. Ctrl-C, Ctrl-D, Escape and a closed terminal all count as `q`. */
function readKey(): Promise<string> {
  emitKeypressEvents(stdin);
  stdin.setRawMode(true).resume();
  return new Promise((resolve) => {
    const done = (_?: string, key?: Key): void => {
      stdin.off("keypress", done).off("end", done);
      stdin.pause();
      resolve(!key || key.ctrl || key.name === "escape" ? "q" : (key.name ?? ""));
    };
    stdin.on("keypress", done).on("end", done);
  });
}

async function editLine(text: string): Promise<string> {
  const lines = createInterface({ input: stdin, output: stdout });
  const cancel = new AbortController();
  lines.on("SIGINT", () => lines.close()).on("close", () => cancel.abort());
  const answer = lines.question("> ", { signal: cancel.signal }).catch(() => "");
  lines.write(oneLine(text));
  const edited = await answer;
  lines.close();
  return edited.trim();
}

/** Breaks a line between words to fit the terminal, keeping its indent. */
function wrap(line: string): string {
  const indent = `${/^ */.exec(line)?.[0]}  `;
  const width = Math.max(20, (stdout.columns || 80) - 1);
  const rows = [""];
  for (const word of line.split(/(?<=\S )/)) {
    if (`${rows.at(-1)}${word}`.trimEnd().length > width && rows.at(-1)?.trim()) rows.push(indent);
    rows[rows.length - 1] += word;
  }
  return rows.map((row) => row.trimEnd()).join("\n");
}

function showItem(item: InboxItem, position: string): void {
  const [claim = "", ...details] = stripControls(renderInboxItem(item)).split("\n");
  say(`\n${paint("dim", position)}\n${paint("bold", wrap(claim))}`);
  for (const line of details)
    say(/^ {2}(?:may contradict|replaces|why it waits)/.test(line) ? paint("yellow", wrap(line)) : wrap(line));
}

function actionsFor(memory: Memory, item: InboxItem): Record<string, Action> {
  const ids = [item.id];
  const action = (label: string, done: string, work: () => unknown): Action => ({
    label,
    run: async () => ((await work()) ? done : undefined),
  });
  const labels = choicesFor(item);
  const isNew = item.needs === "candidate";
  const edit = async (): Promise<unknown> => {
    const claim = await editLine(item.claim);
    return claim && memory.revise(item.id, { claim });
  };
  return {
    a: action(labels.approve, isNew ? "Approved." : "Done.", () => memory.approve(ids)),
    ...(isNew &&
      item.conflicts.length > 0 && {
        x: action("replace the old", "Approved, and the old record is superseded.", () =>
          memory.approve(ids, { conflicts: "replace" }),
        ),
        b: action("keep both", "Approved, and both hold.", () => memory.approve(ids, { conflicts: "keep" })),
      }),
    ...(item.similar.length > 0 && { m: action("merge", "Merged.", () => memory.merge(item.id, item.similar[0]?.id)) }),
    e: action("edit", "Revised and saved.", edit),
    r: action(labels.reject, isNew ? "Rejected." : "Done.", () => memory.reject(ids)),
    d: action("defer", "Deferred for a week.", () => memory.defer(ids)),
    s: action("skip", "Skipped.", () => true),
  };
}

/** Asks until the item is dealt with, and says whether to go on. */
async function decide(memory: Memory, item: InboxItem): Promise<boolean> {
  const actions = actionsFor(memory, item);
  const menu = [...Object.entries(actions).map(([key, { label }]) => `[${key}] ${label}`), "[q] quit"];
  say(wrap(menu.map((entry) => entry.replaceAll(" ", "\u00a0")).join("\u00a0 ")));
  for (let key = await readKey(); key !== "q"; key = await readKey()) {
    try {
      const done = await actions[key]?.run();
      if (!done) continue;
      say(paint("green", done));
      return true;
    } catch (error) {
      say(paint("red", stripControls(describeError(error))));
    }
  }
  return false;
}

/** The one-key review, a page at a time. The inbox is read again after each answer, which may have changed it. */
export async function reviewInbox(memory: Memory, pageSize: number): Promise<number> {
  // Raw from the start, so that a key pressed while an item is being drawn is neither echoed nor held for Enter.
  stdin.setRawMode(true);
  const seen = new Set<string>();
  for (;;) {
    const { items, omitted } = await memory.inbox({ limit: seen.size + 1 });
    const [item, ...rest] = items.filter(({ id }) => !seen.has(id));
    if (!item) break;
    const left = 1 + rest.length + omitted;
    if (seen.size > 0 && seen.size % pageSize === 0) {
      say(`\n${plural(left, "more item")}. [Enter] go on  [q] quit`);
      if ((await readKey()) === "q") break;
    }
    showItem(item, `${seen.size + 1} of ${seen.size + left}`);
    seen.add(item.id);
    if (!(await decide(memory, item))) break;
  }
  if (stdin.readable) stdin.setRawMode(false);
  const { omitted } = await memory.inbox({ limit: 0 });
  say(
    `${seen.size > 0 ? "\n" : ""}${omitted > 0 ? `${plural(omitted, "item")} left in the inbox.` : "The inbox is empty."}`,
  );
  return 0;
}
