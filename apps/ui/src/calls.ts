// All that the page can ask for: each call's input, and the function of the harness that answers it.
import { describeProblems, parseMoment, WaymarkError } from "@x/core/internal";
import {
  answerMany,
  billOverview,
  captureBeside,
  changeRecord,
  conversationDetails,
  findRecords,
  inboxPage,
  KINDS,
  purgePreview,
  recordDetails,
  trustFiles,
  tryDraft,
  tryOut,
  undoAnswers,
  waitingFiles,
} from "@x/harness/governing";
import * as z from "zod";
import type { OpenProject, Projects } from "./projects.ts";

interface Call<Input, Output> {
  input: z.ZodType<Input>;
  answer(input: Input, project: OpenProject, projects: Projects): Output | Promise<Output>;
}

function call<Shape extends z.ZodRawShape, Output>(
  shape: Shape,
  answer: Call<z.output<z.ZodObject<Shape>>, Output>["answer"],
): Call<z.output<z.ZodObject<Shape>>, Output> {
  return { input: z.object(shape), answer };
}

const id = z.string().min(1);
const words = z.string().max(8192).optional();
const limit = z.number().int().min(1).max(2000);
const line = z.number().int().min(1).optional();
const everywhere = z.boolean().optional();
const list = z.array(z.string());
const level = z.enum(["global", "project", "branch"]);
const changed = z
  .object({
    ...{ claim: z.string(), level, paths: list, exceptions: list, words: list, commands: list },
    ...{
      forbidCommands: list,
      forbidWrites: list,
      forbidDeletes: list,
      forbidReads: list,
      before: list,
      checks: list,
      edits: list,
      ask: z.boolean(),
    },
  })
  .partial();
const verdict = z.enum(["approve", "replace", "keep-both", "revise", "merge", "defer", "reject"]);
const change = z.discriminatedUnion("action", [
  z.object({ action: z.literal("correct"), changed }),
  z.object({ action: z.literal("retire"), reason: z.string().optional() }),
  z.object({ action: z.literal("share") }),
  z.object({ action: z.literal("purge") }),
]);

export const CALLS = {
  projects: call({}, (_, _project, projects) => projects.list()),
  /** What every view shows: how much waits, and the lines of the stores that could not be read. */
  status: call({}, async (_, { harness, libraries }) => {
    const memory = await libraries.memory();
    const decisions = await libraries.decisions();
    const { omitted: waiting } = await harness.inbox.questions({ limit: 0 });
    const problems = [memory.problems(), decisions.problems()].map((some) => describeProblems(some)).filter(Boolean);
    return { waiting, problems };
  }),

  inbox: call({ limit }, (input, { harness }) => inboxPage(harness.inbox, input.limit)),
  answer: call(
    { answers: z.array(z.object({ id, revision: id, verdict, changed: changed.optional() })) },
    ({ answers }, { libraries, harness }) => answerMany(libraries, harness.inbox, answers),
  ),
  undo: call({ receipt: z.record(z.string(), list) }, ({ receipt }, { libraries }) => undoAnswers(libraries, receipt)),
  tryDraft: call({ id, changed: changed.optional() }, (input, { libraries, harness }) =>
    tryDraft(libraries, harness.inbox, input.id, input.changed),
  ),
  sharedFiles: call({}, (_, { libraries }) => waitingFiles(libraries)),
  trust: call({ digests: list }, ({ digests }, { libraries }) => trustFiles(libraries, digests)),

  historyOffer: call({}, (_, { reading }) => reading.offer()),
  reading: call({}, (_, { reading }) => reading.state()),
  startReading: call({ withModels: z.boolean() }, ({ withModels }, { reading }) => reading.start(withModels)),
  stopReading: call({}, (_, { reading }) => reading.stop()),

  records: call(
    {
      ...{ words, limit, kind: z.enum(KINDS).optional(), level: level.optional(), enforcing: z.boolean().optional() },
      standing: z.enum(["in-force", "doubtful", "unreviewed", "retired"]).optional(),
    },
    async (query, { libraries }) => ({ ...(await findRecords(libraries, query)), kinds: KINDS }),
  ),
  record: call({ id }, (input, { libraries }) => recordDetails(libraries, input.id)),
  purgePreview: call({ id }, (input, { libraries }) => purgePreview(libraries, input.id)),
  changeRecord: call({ id, revision: id, change }, (input, { libraries }) =>
    changeRecord(libraries, input, input.change),
  ),
  tryOut: call({ kind: z.enum(["message", "command"]), text: z.string().max(8192) }, ({ kind, text }, { libraries }) =>
    tryOut(libraries, kind, text),
  ),

  decisions: call({ words, limit, current: z.boolean().optional() }, async (query, { libraries }) =>
    (await libraries.decisions()).list(query),
  ),
  decision: call({ id }, async (input, { libraries }) => {
    const decisions = await libraries.decisions();
    const decision = await decisions.show(input.id);
    const among = (ids: readonly string[]) => decisions.list().items.filter((other) => ids.includes(other.id));
    return { ...decision, older: among(decision.supersedes), newer: among(decision.supersededBy) };
  }),

  conversations: call({ limit }, async (filter, { libraries }) => (await libraries.sessions()).list(filter)),
  searchConversations: call({ words: z.string().max(8192), limit }, async (input, { libraries }) =>
    (await libraries.sessions()).search(input.words, { limit: input.limit }),
  ),
  turns: call({ id, from: line, around: line, limit, everywhere }, async ({ id, ...page }, { libraries }) =>
    (await libraries.sessions()).show(id, page),
  ),
  conversation: call({ id }, (input, { libraries }) => conversationDetails(libraries, input.id)),
  captures: call({ query: words, limit }, async (filter, { libraries }) => (await libraries.captures()).list(filter)),
  capture: call({ id, from: line, words }, ({ id, ...part }, { libraries }) => captureBeside(libraries, id, part)),

  bill: call({ since: z.string().optional(), everywhere }, ({ since, everywhere }, { libraries }) =>
    billOverview(libraries, { everywhere, since: since ? parseMoment(since, libraries.clock()) : undefined }),
  ),
};

export type CallName = keyof typeof CALLS;
export type InputOf<Name extends CallName> = z.output<(typeof CALLS)[Name]["input"]>;
export type OutputOf<Name extends CallName> = Awaited<ReturnType<(typeof CALLS)[Name]["answer"]>>;

/** Throws `not-found` for an unknown name, and `usage` for input of the wrong shape. */
export function makeCall(name: string, given: unknown, project: OpenProject, projects: Projects): unknown {
  if (!Object.hasOwn(CALLS, name)) throw new WaymarkError("not-found", "There is no such call.");
  const { input, answer } = CALLS[name as CallName] as Call<unknown, unknown>;
  const parsed = input.safeParse(given);
  if (!parsed.success) throw new WaymarkError("usage", z.prettifyError(parsed.error));
  return answer(parsed.data, project, projects);
}
