// Sending answers, and taking them back, the latest first.
import { call, type InputOf, type OutputOf } from "../api.ts";
import { attempt, tell } from "../notices.tsx";
import { currentRoute, replaceRoute } from "../route.ts";
import { plural } from "../words.ts";

export type Question = OutputOf<"inbox">["items"][number];
export type Answer = InputOf<"answer">["answers"][number];
export type Verdict = Answer["verdict"];

const DONE: Record<Verdict, string> = {
  approve: "Approved",
  replace: "Approved",
  "keep-both": "Approved",
  revise: "Approved",
  merge: "Merged",
  defer: "Hidden for a week",
  reject: "Rejected",
};

const given: Array<{ receipt: OutputOf<"answer">["receipt"]; project?: string; first?: string }> = [];

export const canUndo = (): boolean => given.some(({ project }) => project === currentRoute().project);

export async function undo(): Promise<void> {
  const last = given.findLast(({ project }) => project === currentRoute().project);
  if (!last) return;
  given.splice(given.indexOf(last), 1);
  if ((await attempt(() => call("undo", { receipt: last.receipt }))) === undefined) return;
  tell({ text: "Undone." });
  if (currentRoute().view === "inbox") replaceRoute({ id: last.first });
}

/** Gives the ids of the items whose answers were applied. */
export async function send(
  questions: readonly Question[],
  verdict: Verdict,
  changed?: Answer["changed"],
): Promise<string[]> {
  const { project } = currentRoute();
  const answers = questions.map(({ id, revision }) => ({ id, revision, verdict, changed }));
  const answered = await attempt(() => call("answer", { answers }));
  if (!answered) return [];
  const applied = answered.results.filter(({ isApplied }) => isApplied).map(({ id }) => id);
  const refusals = answered.results.filter(({ isApplied }) => !isApplied).map(({ text }) => text);
  if (applied.length > 0) given.push({ receipt: answered.receipt, project, first: applied[0] });
  const done = applied.length > 0 ? [`${DONE[verdict]}: ${plural(applied.length, "item")}.`] : [];
  const left = refusals.length > 1 ? [`${refusals.length} were not answered, such as:`] : [];
  tell({
    text: [...done, ...left, ...refusals.slice(0, 2)].join("\n"),
    isFault: refusals.length > 0,
    undo: applied.length > 0 ? undo : undefined,
  });
  return applied;
}
