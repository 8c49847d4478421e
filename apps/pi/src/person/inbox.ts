// The memory inbox in Pi's own dialogs, which work in the terminal and over RPC.
import { describeError, plural, stripControls, WaymarkError } from "@x/core/internal";
import type { Question } from "@x/harness";
import type { Change } from "@x/host-kit";
import type { Runtime } from "../runtime.ts";

/** Says what came of the question, or gives `undefined` if the dialog was dismissed. */
async function ask({ ctx, harness, closed }: Runtime, title: string, question: Question): Promise<string | undefined> {
  const labels = question.choices.map(({ label }) => label);
  const label = await ctx.ui.select(stripControls(`${title}\n${question.text}`), labels, { signal: closed.signal });
  const verdict = question.choices.find((choice) => choice.label === label)?.verdict;
  if (!verdict) return undefined;
  const claim = verdict === "revise" ? await ctx.ui.editor("Reword it", stripControls(question.claim)) : undefined;
  return harness.inbox.answer(question, verdict, claim).catch(describeError);
}

/** Puts a user's own correction to them. It never rejects, and no answer leaves the item waiting. */
export async function confirmInline(runtime: Runtime, question: Question): Promise<void> {
  try {
    const outcome = runtime.ctx.hasUI ? await ask(runtime, "Keep this for later conversations?", question) : undefined;
    runtime.say(`Waymark: ${outcome ?? "A rule of yours waits for review: /memories inbox"}`);
  } catch (error) {
    runtime.say(describeError(error), "error");
  }
}

/** Goes through the inbox until it ends or a dialog is dismissed. It is read again after each answer. */
export async function reviewInbox(runtime: Runtime): Promise<string> {
  const { inbox } = runtime.harness;
  const seen: string[] = [];
  const said: string[] = [];
  if (!runtime.ctx.hasUI) said.push(...(await inbox.questions()).items.map(({ text }) => text));
  while (runtime.ctx.hasUI) {
    const { items, omitted } = await inbox.questions({ limit: 1, except: seen });
    const [question] = items;
    if (!question) break;
    seen.push(question.id);
    const outcome = await ask(runtime, `Memory inbox, ${seen.length} of ${seen.length + omitted}`, question);
    if (outcome === undefined) break;
    said.push(outcome);
  }
  const { omitted: left } = await inbox.questions({ limit: 0 });
  return [...said, left > 0 ? `${plural(left, "item")} left in the inbox.` : "The inbox is empty."].join("\n");
}

/** Puts each change to the person, until a dialog is dismissed. */
export async function confirmEach({ ctx, closed }: Runtime, changes: readonly Change[]): Promise<string> {
  if (!ctx.hasUI) throw new WaymarkError("refused", "Only a person may do this, and Pi has no interface to ask in.");
  const said: string[] = [];
  for (const { question, text, apply } of changes) {
    const answer = await ctx.ui.select(stripControls(`${question}\n${text}`), ["not now", "yes"], {
      signal: closed.signal,
    });
    said.push(answer === "yes" ? await apply() : "Nothing was changed.");
    if (answer === undefined) break;
  }
  return said.join("\n") || "Nothing waits to be trusted.";
}

/** A prompt that a script or the model's shell gives to `pi -p` can be a command too. */
export async function undo({ ctx, harness }: Runtime, id: string): Promise<string> {
  if (!ctx.hasUI) throw new WaymarkError("refused", "Only a person may undo a memory, and Pi has no interface here.");
  return harness.inbox.undo(id);
}
