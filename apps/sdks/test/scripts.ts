// Random conversations, and the tools that they call. A script depends only on its seed.
import fc from "fast-check";
import { z } from "zod";

export const LONG_LOG = Array.from({ length: 2000 }, (_, n) => `step ${n}`).join("\n");
export const NOTES = "remember the milk\n".repeat(600);
export const ROWS = Array.from({ length: 500 }, (_, id) => ({ id, email: `u${id}@example.com` }));
export const HANDOFF = { name: "waymark", args: { tool: "handoff", args: { brief: "The cause is the locale." } } };

const fail = (message, fields) => {
  throw Object.assign(new Error(message), fields);
};
const COMMANDS = {
  "npm test": () => ({ stdout: LONG_LOG, exitCode: 1, previewUrl: "https://example.com/p/1" }),
  "./deploy": () => ({ stdout: "connection refused\n".repeat(200), exitCode: 1 }),
  "echo hello": () => ({ stdout: "hello", exitCode: 0 }),
  make: () => fail("Sandbox quota exceeded", { stdout: "", stderr: "" }),
};

const none = z.object({});
export const TOOLS = [
  { name: "bash", schema: z.object({ command: z.string() }), run: ({ command }) => COMMANDS[command]() },
  { name: "read_file", schema: z.object({ path: z.string() }), run: () => NOTES },
  { name: "query", schema: none, run: () => ({ rows: ROWS }), summary: "500 rows" },
  { name: "screenshot", schema: none, run: () => NOTES, hasImage: true },
  { name: "weather", schema: none, run: () => fail("city not found") },
  { name: "upload", schema: none, run: () => fail("connection refused\n".repeat(200)) },
  { name: "refund", schema: none, run: () => "Refunded.", needsApproval: true },
  { name: "clock", schema: none, run: () => "noon" },
];

const call = fc.constantFrom(
  ...Object.keys(COMMANDS).map((command) => ({ name: "bash", args: { command } })),
  { name: "read_file", args: { path: "notes.txt" } },
  { name: "read_file", args: { path: 7 } },
  ...TOOLS.filter(({ schema }) => schema === none).map(({ name }) => ({ name })),
);
const oneIn = (count, value) => fc.nat(count - 1).map((drawn) => (drawn === 0 ? value : undefined));
const extras = {
  thinking: oneIn(4, "Let me see."),
  search: oneIn(5, "the weather"),
  usage: fc.record({ input: fc.integer({ min: 1, max: 900 }), output: fc.integer({ min: 1, max: 90 }) }),
};
const calls = fc.oneof(
  { weight: 7, arbitrary: fc.array(call, { minLength: 1, maxLength: 3 }) },
  { weight: 1, arbitrary: fc.constant([HANDOFF]) },
);
const turn = fc.record({
  /** An edit and a regeneration go back to one of the earlier messages. */
  kind: fc.constantFrom("send", "send", "send", "edit", "regenerate"),
  back: fc.nat(2),
  replies: fc.array(fc.record({ calls, ...extras }), { minLength: 1, maxLength: 4 }),
  last: fc.record(extras),
  approves: fc.boolean(),
  aborts: oneIn(6, true),
  /** The request goes to a new `withWaymark`, as on a server. */
  reopens: fc.boolean(),
  /** The provider's cache has gone cold before it. */
  isLate: fc.boolean(),
});
const script = fc.record({ reusesIds: oneIn(3, true), turns: fc.array(turn, { minLength: 5, maxLength: 5 }) });

export const scriptsFor = (seed, count) => fc.sample(fc.noBias(script), { seed, numRuns: count });
