import { byteLength } from "@x/core/internal";
import { type CaptureStore, renderAllMatches, renderDiff, renderListing, renderTransformed } from "@x/ctx-store";
import { type Call, command, type Reply } from "../../framework/command.ts";
import { write } from "../../framework/output.ts";
import { ANSWER_OPTIONS, printAnswer, RUN_OPTIONS, wrap } from "./answer.ts";
import { hostCapOf, openStore } from "./store.ts";

const MANY = Number.POSITIVE_INFINITY;
const BUDGET = { budget: { value: "BYTES", number: true, help: "The most bytes to print" } } as const;
const UNBOUNDED = { ...BUDGET, all: { help: "Lift the budget" } } as const;
const budgetOf = ({ budget, all }: { budget?: number; all: boolean }): number | undefined => (all ? 1 << 28 : budget);

/** What is fetched back counts against what the digest saved. */
function charge(call: Pick<Call, "env" | "libraries">, store: CaptureStore, bytes: number): void {
  const cap = hostCapOf(call);
  if (cap) store.ledger.record({ kind: "retrieval", shownBytes: bytes });
}

async function retrieve<T>(
  call: Pick<Call, "env" | "libraries">,
  get: (store: CaptureStore) => Promise<T>,
  format: (data: T) => string,
): Promise<Reply> {
  const store = await openStore(call);
  const data = await get(store);
  const text = format(data);
  charge(call, store, byteLength(text));
  return { data, text };
}

export const show = command({
  summary: "Print a range of a capture's lines.",
  effect: "reads",
  usage: "ID [RANGE]",
  arity: [1, 3],
  details: "RANGE is 12, 10-40, 100- (to the end), -50 (the last 50) or -50:-10. ID may be abbreviated, or `last`.",
  example: "waymark out show k3f9 120-180",
  options: { ...UNBOUNDED, column: { value: "N", number: true, help: "Start each line at character N" } },
  run(call) {
    const [id = "", ...range] = call.args;
    const options = {
      range: range.join(":") || undefined,
      column: call.flags.column || 1,
      budget: budgetOf(call.flags),
    };
    return retrieve(
      call,
      async (store) => ({ ...(await store.show(id, options)), capture: await store.get(id) }),
      renderListing,
    );
  },
});

export const search = command({
  summary: "Find lines in a capture, or in all of them.",
  effect: "reads",
  usage: "ID TEXT…",
  arity: [1, MANY],
  details: `A line matches if it has any TEXT. Case matters only if TEXT has a capital.
With \`all\` as the ID, or one TEXT and no ID, every capture is searched, newest first.`,
  example: "waymark out search k3f9 ECONNREFUSED timeout --context 3",
  list: true,
  options: {
    regex: { short: "E", help: "TEXT is a regular expression" },
    words: { help: "Rank lines by how well they fit these words" },
    "ignore-case": { short: "i", help: "Ignore case even with capitals" },
    context: { short: "C", value: "N", number: true, help: "Lines to show around each match" },
    ...BUDGET,
  },
  run(call) {
    const [id = "", ...patterns] = call.args.length === 1 ? ["all", ...call.args] : call.args;
    const { regex, words, context, budget } = call.flags;
    const mode = words ? "words" : regex ? "regex" : "literal";
    const ignoreCase = call.flags["ignore-case"] || undefined;
    const limit = call.limit(words ? 20 : 50);
    const options = { patterns, mode, ignoreCase, context, budget, limit } as const;
    if (id === "all") return retrieve(call, (store) => store.searchAll(options), renderAllMatches);
    return retrieve(call, (store) => store.search(id, options), renderListing);
  },
});

export const digest = command({
  summary: "Make a capture's digest again, with another budget or interest.",
  effect: "reads",
  usage: "ID",
  arity: [1, 1],
  example: "waymark out digest k3f9 --budget 12000",
  options: ANSWER_OPTIONS,
  async run(call) {
    const store = await openStore(call);
    const result = await store.digest(call.args[0] ?? "", call.flags);
    charge(call, store, byteLength(result.text));
    printAnswer(call, result);
    return 0;
  },
});

export const raw = command({
  summary: "Print a capture's exact bytes, with nothing masked or bounded.",
  effect: "reads",
  usage: "ID",
  arity: [1, 1],
  details: "With --json, the bytes are in base64.",
  example: "waymark out raw k3f9 > build.log",
  async run(call) {
    const store = await openStore(call);
    const { id, partial, bytes } = await store.get(call.args[0] ?? "");
    if (partial) call.warn(`waymark: This capture is partial: ${partial}.`);
    if (call.json)
      return { data: { id, partial, base64: Buffer.concat([...store.raw(id)]).toString("base64") }, text: "" };
    for (const chunk of store.raw(id)) if (!write(1, chunk)) break;
    charge(call, store, Math.min(bytes, hostCapOf(call) ?? 0));
    return 0;
  },
});

export const transform = command({
  summary: "Filter, count and total a capture's lines.",
  effect: "reads",
  usage: "ID STEP…",
  arity: [2, MANY],
  details: `Steps run in order:
  match=RE  exclude=RE   keep or drop rows
  extract=RE             the first group of each match
  column=N[:DELIMITER]   one field; -1 is the last
  json=PATH              a field such as items[].name, of each row or of the whole
  unique  sort[=desc]  head[=N]  count
  group[=RE]  top[=N]    rows with their counts, the commonest first
  sum  min  max  mean    of the first number in each row`,
  example: "waymark out transform k3f9 match=ERROR column=3 top=5",
  options: UNBOUNDED,
  run(call) {
    const [id = "", ...steps] = call.args;
    return retrieve(call, (store) => store.transform(id, steps, { budget: budgetOf(call.flags) }), renderTransformed);
  },
});

export const exec = command({
  summary: "Pipe a capture into a command, and digest what that prints.",
  effect: "runs",
  usage: "ID -- CMD…",
  arity: [2, MANY],
  example: "waymark out exec k3f9 -- jq '.tests | length'",
  options: RUN_OPTIONS,
  faultCode: 125,
  async run(call) {
    const [id = "", ...argv] = call.args;
    const store = await openStore(call, { saves: false });
    return wrap(call, argv, async (request) => {
      const result = await store.exec(id, { ...request, intent: request.intent ?? `on capture ${id}` });
      charge(call, store, byteLength(result.text));
      return result;
    });
  },
});

export const diff = command({
  summary: "Show the lines that only one of two captures has.",
  effect: "reads",
  usage: "BEFORE AFTER",
  arity: [2, 2],
  example: "waymark out diff k3f9 last",
  options: { exact: { help: "Count timings, addresses and temp paths too" }, ...UNBOUNDED },
  run(call) {
    const [before = "", after = ""] = call.args;
    return retrieve(
      call,
      (store) => store.diff(before, after, { exact: call.flags.exact, budget: budgetOf(call.flags) }),
      renderDiff,
    );
  },
});
