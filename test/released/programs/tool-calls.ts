/** A call of a tool by its released name and arguments, and a fact that its answer must hold. */
export type ToolCall = [name: string, args: Record<string, unknown>, holds: RegExp];

/** In order, in a project of `FILES`. */
export const TOOL_CALLS: ToolCall[] = [
  ["waymark_run", { command: "node build.js", intent: "build", interest: "module 77$", timeout: 50 }, /module 77\b/],
  ["waymark_output", { id: "last", lines: "1500-1501" }, /module 1499\b/],
  ["waymark_output", { id: "last", search: "E40\\d+", regex: true, context: 1 }, /rate must be positive/],
  ["waymark_output", { id: "last", steps: ["match=compiling", "count"] }, /3,?000/],
  ["waymark_output", {}, /build\.js/],
  ["waymark_nav", { action: "map", budget: 2000 }, /price/],
  ["waymark_nav", { action: "outline", target: "src/cart.ts", depth: 2 }, /total/],
  ["waymark_nav", { action: "show", target: "src/cart.ts::Cart::total" }, /price\(250\)/],
  ["waymark_nav", { action: "symbols", target: "Cart", within: "src" }, /src\/cart\.ts/],
  ["waymark_nav", { action: "search", target: "cents . 100", regex: true }, /src\/price\.ts/],
  ["waymark_nav", { action: "dependents", target: "src/price.ts" }, /src\/cart\.ts/],
  ["waymark_remember", { claim: "The staging queue is slow today.", note: true }, /\w/],
  ["waymark_remember", { claim: "Prices are in cents.", kind: "knowledge", anchor: "src/price.ts::price" }, /\w/],
  ["waymark_recall", { query: "staging queue" }, /slow today/],
  ["waymark_memory", { action: "stats" }, /\d/],
  [
    "waymark_decide",
    { context: "Where are carts kept?", choices: ["Redis", "Postgres"], chosen: 2, files: ["src/cart.ts"] },
    /\w/,
  ],
  ["waymark_recall", { query: "carts kept" }, /Postgres/],
  ["waymark_notebook", { page: "plan", text: "Read the cart." }, /plan/],
  ["waymark_notebook", { page: "plan", text: "Mend the price.", append: true }, /plan/],
  ["waymark_notebook", { topic: "pricing" }, /pricing/],
  ["waymark_notes", { page: "plan" }, /Read the cart\.\s+Mend the price\./],
  ["waymark_notes", {}, /plan/],
  ["waymark_policy", { module: "coding" }, /\btests?\b/i],
];
