import { resolve } from "node:path";
import { type Bounded, byteLength, describeError } from "@x/core/internal";
import { type Excerpt, renderMap, renderOutline, renderShow } from "@x/nav";
import { type Command, command } from "../../framework/command.ts";
import { budgetOf, COMMON, navigate, navigateTargets, progressOf } from "./navigate.ts";

export const map: Command = command({
  summary: "Show the files and definitions that matter most",
  effect: "reads",
  usage: "[FOLDER…]",
  arity: [0, Number.POSITIVE_INFINITY],
  details: "Ranks by who refers to what, and fits the answer to the budget: 4,000 bytes, or about a thousand tokens.",
  example: "waymark nav map --focus checkout",
  options: {
    focus: { value: "TEXT", multiple: true, help: "Favour this file, folder, symbol or sentence, and what it uses" },
    all: { help: "Show every file and definition" },
    ...COMMON,
  },
  run: (call) =>
    navigate(
      call,
      (nav) => nav.map({ within: call.args, focus: call.flags.focus, budget: budgetOf(call), ...progressOf(call) }),
      renderMap,
    ),
});

export const outline: Command = command({
  summary: "List the items of files, with signatures and line ranges",
  effect: "reads",
  usage: "FILE…",
  arity: [1, Number.POSITIVE_INFINITY],
  details: "Also takes a folder, or FILE::ITEM for what lies inside one item.",
  example: "waymark nav outline src/cart.ts --depth 2",
  list: true,
  options: {
    depth: { value: "N", number: true, help: "List N levels; 1 is the top level" },
    match: { value: "RE", help: "Only items whose path matches, case ignored" },
    ...COMMON,
  },
  run(call) {
    const { depth, match } = call.flags;
    return navigateTargets(
      call,
      (nav, targets) => nav.outline(targets, { depth, match, limit: call.limit(300) }),
      renderOutline,
    );
  },
});

export const show: Command = command({
  summary: "Print one item, key, section or range of lines",
  effect: "reads",
  usage: "TARGET…",
  arity: [1, Number.POSITIVE_INFINITY],
  details:
    "A target is FILE::A::b, FILE::key.path, FILE::Heading, FILE:10-40, FILE:10 (the item around it), FILE,\nor the name of an item that is defined once.",
  example: "waymark nav show src/cart.ts::Cart::total package.json::scripts.build",
  options: {
    numbers: { short: "n", help: "Number the lines" },
    all: { help: "Print all of it, however long" },
    context: { value: "ID", help: "Who reads this: each reader is told once of a file's decisions and rules" },
    ...COMMON,
  },
  run: (call) =>
    navigateTargets(
      call,
      async (nav, targets) => {
        const shown: Bounded<Excerpt> = { items: [], omitted: 0 };
        const budget = budgetOf(call);
        for (const target of targets) {
          // Room is left for the lines that say where the source is from and how to get the rest.
          const share = budget && Math.max(80, budget / call.args.length - 3 * byteLength(target) - 60);
          const { items, omitted } = await nav.show(target, { budget: share });
          shown.items.push(...items);
          shown.omitted += omitted;
        }
        const reader = call.flags.context ?? call.env.WAYMARK_CONTEXT;
        if (reader) {
          const paths = new Set(shown.items.map(({ file }) => resolve(call.flags.root ?? call.workspace.root, file)));
          const { openAgent, remindOfFiles } = await import("./reminders.ts");
          // The source has been read, so a store that cannot be opened is no reason to fail.
          const agent = openAgent(call.libraries, { id: reader, state: "home" }, call.libraries.notify);
          call.warn(await remindOfFiles(agent, [...paths]).catch(describeError));
        }
        return shown;
      },
      (shown, options) => renderShow(shown, { ...options, numbers: call.flags.numbers }),
    ),
});
