// `/memories` in Claude Code. The mod shows each dialog, and sends the answer back with the next request.
import { describeError, plural, stripControls, WaymarkError } from "@x/core/internal";
import type { InboxVerdict, Question } from "@x/harness";
import type { Change } from "@x/host-kit";
import { filesToTrust, linesToWrite } from "@x/host-kit/hooks";
import type { Answers } from "../mod/protocol.ts";
import type { ClaudeCall } from "./event.ts";

type Step = Answers["ModMemories"];

const NO = "not now";
const YES = "yes";

/** The four that fit. Typed words take the place of "reword it". */
function choicesOf({ choices }: Question): Question["choices"] {
  const contradicts = choices.some(({ verdict }) => verdict === "replace");
  const wanted: InboxVerdict[] = contradicts
    ? ["skip", "replace", "keep-both", "reject"]
    : ["skip", "approve", "defer", "reject"];
  return choices.filter(({ verdict }) => wanted.includes(verdict));
}

async function applyVerdict({ harness: { inbox }, event: { reply } }: ClaudeCall): Promise<string | undefined> {
  if (!reply) return undefined;
  const [question] = (await inbox.questions({ ids: [reply.id] })).items;
  const chosen = question?.choices.find(({ label }) => label === reply.answer);
  if (chosen) return inbox.answer(reply, chosen.verdict);
  // A word or two, such as "no", is an answer that missed the list, and no claim.
  const isClaim = reply.answer.trim().split(/\s+/).length > 2;
  return inbox.answer(reply, isClaim ? "revise" : "skip", reply.answer);
}

/** Goes through the inbox, or asks about one item. */
async function review(call: ClaudeCall, id: string): Promise<Step> {
  const { inbox } = call.harness;
  const said = await applyVerdict(call).catch(describeError);
  const seen = call.event.reply?.seen ?? [];
  const ids = id ? [(await call.harness.libraries.memory()).get(id).id] : undefined;
  const { items, omitted } = await inbox.questions({ limit: 1, except: seen, ids });
  const [question] = items;
  if (!question) {
    const { omitted: left } = await inbox.questions({ limit: 0 });
    const rest = left > 0 ? `${plural(left, "item")} left in the inbox.` : "The inbox is empty.";
    return { said: [said, rest].filter(Boolean).join(" ") };
  }
  const place = `${seen.length + 1} of ${seen.length + 1 + omitted}`;
  const asks = question.item.request
    ? "Carry out this request?"
    : "Keep this for later conversations? To reword it, type the new claim.";
  const about = { id: question.id, revision: question.revision, seen: [...seen, question.id] };
  const text = stripControls(`${question.text}\n${place}. ${asks}`);
  return { said, dialog: { text, choices: choicesOf(question).map(({ label }) => label), about } };
}

async function confirmEach({ event: { reply } }: ClaudeCall, changes: Change[]): Promise<Step> {
  const seen = reply?.seen ?? [];
  const agreed = changes.find(({ revision }) => revision === reply?.revision);
  const said = reply && (agreed && reply.answer === YES ? await agreed.apply() : "Nothing was changed.");
  const next = changes.find(({ revision }) => !seen.includes(revision));
  if (!next) return { said: said ?? "Nothing waits to be trusted." };
  const about = { id: "", revision: next.revision, seen: [...seen, next.revision] };
  return { said, dialog: { text: stripControls(`${next.text}\n${next.question}`), choices: [NO, YES], about } };
}

async function takeStep(call: ClaudeCall): Promise<Step> {
  const { harness, conversation, event } = call;
  const [, verb = "", rest = ""] = /^(\S*)\s*(.*)$/s.exec(event.words?.trim() ?? "") ?? [];
  switch (verb) {
    case "":
      return { said: await conversation.views.recentMemories() };
    case "list":
      return { said: await conversation.views.memories(rest) };
    case "why":
      return { said: await conversation.views.why(rest) };
    case "undo":
      return { said: await harness.inbox.undo(rest) };
    case "inbox":
      return review(call, rest);
    case "trust":
      return confirmEach(call, await filesToTrust(harness));
    case "write":
      return confirmEach(call, await linesToWrite(harness, rest));
    default:
      throw new WaymarkError("usage", `/memories has no "${verb}".`, {
        hint: "It takes: list, inbox, undo, trust, write, why.",
      });
  }
}

export async function answerMemories(call: ClaudeCall): Promise<Step> {
  // Claude Code marks the model's shell so, and not the programs that a mod runs.
  if (call.env.AI_AGENT?.endsWith("_agent")) throw new WaymarkError("refused", "Only a person may manage memory.");
  const step = await takeStep(call).catch((error): Step => ({ said: describeError(error) }));
  return { ...step, said: step.said && stripControls(step.said) };
}
