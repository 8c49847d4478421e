import { knownAgent, loadConfig, openTrust, plural, type RepositoryContent, WaymarkError } from "@x/core";
import { command } from "../../framework/command.ts";
import { confirmPerson } from "../../framework/person.ts";
import { joinsOf } from "../joins.ts";
import { memoryOf } from "./memory/open.ts";
import { decisionsOf } from "./open-decisions.ts";

/** Each file in full. The bar keeps a file's text from passing for a heading or a question of ours. */
function display(files: readonly RepositoryContent[]): string {
  return files
    .map(({ name, content }) => `${JSON.stringify(name)}\n${content.trimEnd().replace(/^/gm, "  | ")}\n`)
    .join("\n");
}

export default command({
  summary: "Review and accept what came with the repository (a person only)",
  usage: "[ID|FILE…]",
  arity: [0, Number.POSITIVE_INFINITY],
  details:
    "Shared records, shared decisions and .waymark/config.json have no effect until they are accepted here,\nand a later change to them waits again. Name ids or files to accept only those.",
  example: "git pull && waymark trust",
  options: { list: { help: "Show what waits, and accept nothing" } },
  async run(call) {
    const [memory, decisions] = [await memoryOf(call), decisionsOf(call)];
    const { untrusted } = await loadConfig(call.workspace);
    const [records, decided] = [memory.arrivals(), decisions.arrivals()];
    for (const problem of [...records.problems, ...decided.problems]) call.warn(problem);
    const waiting = [...(untrusted ? [untrusted] : []), ...records.files, ...decided.files];
    const unknown = call.args.find((arg) => !waiting.some(({ name }) => name.includes(arg)));
    if (unknown)
      throw new WaymarkError("not-found", `Nothing that waits is named "${unknown}".`, {
        hint: "See `waymark trust --list`.",
      });
    const isChosen = ({ name }: RepositoryContent): boolean =>
      call.args.length === 0 || call.args.some((arg) => name.includes(arg));
    const chosen = waiting.filter(isChosen);
    if (chosen.length === 0) return { data: { items: [], omitted: 0 }, text: "Nothing waits to be trusted." };
    if (call.flags.list) {
      // What an agent's shell prints goes into a prompt.
      if (knownAgent(call.env))
        return {
          data: { items: [], omitted: chosen.length },
          text: `${plural(chosen.length, "file")} withheld until the user runs \`waymark trust\`.`,
        };
      return {
        data: { items: chosen.map(({ name, content }) => ({ file: name, content })), omitted: 0 },
        text: display(chosen),
      };
    }

    await confirmPerson(
      call,
      `trust ${chosen.length === 1 ? "this file" : `these ${chosen.length} files`}`,
      display(chosen),
    );
    const settings = untrusted && isChosen(untrusted) ? [untrusted] : [];
    openTrust({ dir: call.workspace.stateDir }).grant(settings);
    const items = [
      ...settings.map(({ name }) => ({ id: name, file: name, outcome: "applied" })),
      ...memory.accept(records.files.filter(isChosen)),
    ];
    for (const accepted of decisions.accept(decided.files.filter(isChosen))) {
      const { id, file, outcome, conflicts } = accepted;
      if (conflicts.length > 0) await (await joinsOf(call)).raiseConflicts(accepted);
      items.push({ id, file, outcome: conflicts.length > 0 ? "waiting" : outcome });
    }
    const conflicts = items.filter(({ outcome }) => outcome === "waiting").length;
    const lines = [
      ...(call.yes ? [display(chosen)] : []),
      ...items.map(({ id, outcome }) => `${id}: ${outcome}`),
      ...(conflicts > 0 ? [`${plural(conflicts, "contradiction")} to settle in \`waymark memory inbox\`.`] : []),
    ];
    return { data: { items, omitted: 0 }, text: lines.join("\n") };
  },
});
