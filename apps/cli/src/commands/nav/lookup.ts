import { findServers, type Relation, renderLookup } from "@x/nav";
import { type Command, command } from "../../framework/command.ts";
import { COMMON, navigate } from "./navigate.ts";

/** The command for one relation. */
export function lookup(relation: Relation, summary: string): Command {
  const bySyntax = relation === "definition" || relation === "references";
  return command({
    summary,
    effect: "reads",
    usage: "TARGET",
    arity: [1, 1],
    details: `A target is NAME, FILE::ITEM, FILE:LINE::NAME or FILE:LINE:COLUMN. ${
      bySyntax ? "Without a language server, the answer goes by name and says so." : "Needs a language server."
    }`,
    example: `waymark nav ${relation} src/cart.ts::Cart`,
    list: true,
    options: {
      ...(bySyntax && { approximate: { help: "Answer by name, without starting a server" } }),
      timeout: { value: "S", number: true, help: "Wait S seconds for the server (30)" },
      ...COMMON,
    },
    async run(call) {
      const options = { limit: call.limit(50), approximate: Boolean(call.flags.approximate) };
      const { timeout } = call.flags;
      return navigate(call, (nav) => nav.lookup(relation, call.args[0] ?? "", options), renderLookup, {
        servers: (await call.libraries.config()).nav?.servers,
        serverTimeoutMs: timeout && timeout * 1000,
      });
    },
  });
}

export const servers: Command = command({
  summary: "List the language servers that were found",
  effect: "reads",
  example: "waymark nav servers",
  async run(call) {
    const { nav } = await call.libraries.config();
    const items = findServers({ servers: nav?.servers, env: call.env, root: call.workspace.root });
    const lines = items.map(
      (each) => `${each.language}: ${each.command?.join(" ") ?? `none (tried ${each.tried.join(", ")})`}`,
    );
    return { data: { items, omitted: 0 }, text: lines.join("\n") };
  },
});
