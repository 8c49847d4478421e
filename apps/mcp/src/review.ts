import {
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type ServerContext,
  type Tool,
} from "@modelcontextprotocol/server";
import { describeError, newId, stripControls } from "@x/core/internal";
import type { Harness, Inbox, Question } from "@x/harness";
import { type Change, filesToTrust } from "@x/host-kit";

/** Clients end a call after about ten rounds, and one may have gone on asking for roots. */
const MAX_FORMS = 7;

/** MCP's stand-in for a host's own inbox dialog. It takes no arguments, so a model can only open it. */
export const REVIEW_TOOL: Tool = {
  name: "waymark_review",
  description: "Show the user the memory inbox, as forms that they answer. Call it only when they ask to review.",
  inputSchema: { type: "object", properties: {} },
  annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
};

/** A review between two of its forms. */
interface Review {
  forms: number;
  seen: string[];
  said: string[];
  asked?: { question: Question; rewording: boolean };
  /** A teammate's file that was put to the person in place of an item. */
  file?: Change;
}

/** Before `oneOf`, a form gave its choices' titles as a second list. */
function choicesField({ choices }: Question, hasOneOf: boolean) {
  if (hasOneOf) return { oneOf: choices.map(({ verdict, label }) => ({ const: verdict, title: label })) };
  return { enum: choices.map(({ verdict }) => verdict), enumNames: choices.map(({ label }) => label) };
}

function formFor(question: Question, rewording: boolean, hasOneOf: boolean): ReturnType<typeof inputRequired.elicit> {
  const { text, claim } = question;
  // Codex accepts a form by itself if no field is required, and preselects the first choice.
  const field = rewording
    ? { type: "string" as const, title: "The claim, in your words", default: claim }
    : { type: "string" as const, title: "Verdict", ...choicesField(question, hasOneOf) };
  const name = rewording ? "claim" : "verdict";
  return inputRequired.elicit({
    message: stripControls(text),
    requestedSchema: { type: "object", properties: { [name]: field }, required: [name] },
  });
}

function trustForm({ question, text }: Change): ReturnType<typeof inputRequired.elicit> {
  const verdict = { type: "string" as const, title: question, enum: ["not now", "trust"] };
  return inputRequired.elicit({
    message: stripControls(text),
    requestedSchema: { type: "object", properties: { verdict }, required: ["verdict"] },
  });
}

/** Carries out the answer to the last form. Gives `stop` if the person wants no more, and `reword` if they chose that. */
async function applyAnswer(inbox: Inbox, review: Review, context: ServerContext): Promise<"next" | "stop" | "reword"> {
  const answer = inputResponse(context.mcpReq.inputResponses, "answer");
  if (review.file) {
    if (answer.kind !== "elicit" || answer.action !== "accept") return "stop";
    review.said.push(answer.content?.verdict === "trust" ? await review.file.apply() : "A shared file still waits.");
  }
  if (!review.asked) return "next";
  const { question, rewording } = review.asked;
  if (answer.kind !== "elicit" || answer.action !== "accept") {
    review.said.push(await inbox.answer(question, undefined));
    return "stop";
  }
  const { verdict: given, claim } = answer.content ?? {};
  const verdict = rewording ? "revise" : question.choices.find((choice) => choice.verdict === given)?.verdict;
  if (verdict === "revise" && !rewording) return "reword";
  const reworded = typeof claim === "string" ? claim : undefined;
  review.said.push(await inbox.answer(question, verdict, reworded).catch(describeError));
  return "next";
}

/** Makes the handler of `waymark_review`, which is called once for each form and once more for the outcome. */
export function createReview(): (
  harness: Harness,
  context: ServerContext,
  hasOneOf: boolean,
) => Promise<string | InputRequiredResult> {
  const underWay = new Map<string, Review>();
  return async (harness, context, hasOneOf) => {
    const { inbox } = harness;
    const key = context.mcpReq.requestState<string>() ?? "";
    const review = underWay.get(key) ?? { forms: 0, seen: [], said: [] };
    underWay.delete(key);
    const step = await applyAnswer(inbox, review, context);
    const goesOn = step === "next" && review.forms < MAX_FORMS;
    const forms = review.forms + 1;
    const requestState = newId("", 20);
    const file = goesOn
      ? (await filesToTrust(harness)).find(({ revision }) => !review.seen.includes(revision))
      : undefined;
    if (file) {
      underWay.set(requestState, { said: review.said, file, forms, seen: [...review.seen, file.revision] });
      return inputRequired({ inputRequests: { answer: trustForm(file) }, requestState });
    }
    const fresh = goesOn ? (await inbox.questions({ limit: 1, except: review.seen })).items[0] : undefined;
    const question = step === "reword" ? review.asked?.question : fresh;
    if (question) {
      const asked = { question, rewording: step === "reword" };
      underWay.set(requestState, { said: review.said, asked, forms, seen: [...review.seen, question.id] });
      return inputRequired({ inputRequests: { answer: formFor(question, asked.rewording, hasOneOf) }, requestState });
    }
    const { omitted: left } = await inbox.questions({ limit: 0 });
    const rest = `${left} waiting. The user can also run \`waymark memory inbox\` in a terminal.`;
    return [...review.said, left > 0 ? rest : "The inbox is empty."].join("\n");
  };
}
