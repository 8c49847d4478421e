import { emitKeypressEvents, type Key } from "node:readline";
import { createInterface } from "node:readline/promises";
import { styleText } from "node:util";
import { describeError, oneLine, plural, stripControls } from "@x/core/internal";
import type { Inbox, InboxVerdict, Question } from "@x/harness";
import wrapAnsi from "wrap-ansi";

const KEYS: Record<InboxVerdict, string> = {
  skip: "s",
  approve: "a",
  replace: "x",
  "keep-both": "b",
  revise: "e",
  merge: "m",
  defer: "d",
  reject: "r",
};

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
  const width = Math.max(20, (stdout.columns || 80) - 1 - indent.length);
  return `${indent.slice(2)}${wrapAnsi(line.trim(), width).replaceAll("\n", `\n${indent}`)}`;
}

function show({ text, choices }: Question, position: string): void {
  const [claim = "", ...details] = stripControls(text).split("\n");
  say(`\n${paint("dim", position)}\n${paint("bold", wrap(claim))}`);
  for (const line of details)
    say(/^ {2}(?:may contradict|replaces|why it waits)/.test(line) ? paint("yellow", wrap(line)) : wrap(line));
  const menu = [...choices.map(({ verdict, label }) => `[${KEYS[verdict]}] ${label}`), "[q] quit"];
  // No-break spaces keep each key on one line with its label.
  say(wrap(menu.map((entry) => entry.replaceAll(" ", "\u00a0")).join("\u00a0 ")));
}

/** Waits for a key that answers the question. Gives `failed` if the answer could not be carried out. */
async function decide(inbox: Inbox, question: Question): Promise<"answered" | "failed" | "quit"> {
  for (let key = await readKey(); key !== "q"; key = await readKey()) {
    const verdict = question.choices.find((choice) => KEYS[choice.verdict] === key)?.verdict;
    const claim = verdict === "revise" ? await editLine(question.claim) : undefined;
    if (!verdict || claim === "") continue;
    try {
      say(paint("green", await inbox.answer(question, verdict, claim)));
      return "answered";
    } catch (error) {
      say(paint("red", stripControls(describeError(error))));
      return "failed";
    }
  }
  return "quit";
}

/** The one-key review, a page at a time. The inbox is read again after each answer, which may have changed it. */
export async function reviewInbox(inbox: Inbox, pageSize: number): Promise<number> {
  // Raw from the start, so that a key pressed while an item is being drawn is neither echoed nor held for Enter.
  stdin.setRawMode(true);
  const seen: string[] = [];
  let outcome: Awaited<ReturnType<typeof decide>> | undefined;
  while (outcome !== "quit") {
    const { items, omitted } = await inbox.questions({ limit: 1, except: seen });
    const [question] = items;
    if (!question) break;
    if (outcome === "answered" && seen.length % pageSize === 0) {
      say(`\n${plural(1 + omitted, "more item")}. [Enter] go on  [q] quit`);
      if ((await readKey()) === "q") break;
    }
    show(question, `${seen.length + 1} of ${seen.length + 1 + omitted}`);
    outcome = await decide(inbox, question);
    // After a failure the item is shown again, as it is now.
    if (outcome === "answered") seen.push(question.id);
  }
  if (stdin.readable) stdin.setRawMode(false);
  const { omitted } = await inbox.questions({ limit: 0 });
  say(`${outcome ? "\n" : ""}${omitted > 0 ? `${plural(omitted, "item")} left in the inbox.` : "The inbox is empty."}`);
  return 0;
}
