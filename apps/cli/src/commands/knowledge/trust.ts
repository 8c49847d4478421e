import { knownAgent, plural, type RepositoryContent, WaymarkError } from "@x/core/internal";
import { acceptFiles, findUntrusted } from "@x/harness/internal";
import { command } from "../../framework/command.ts";
import { confirmPerson } from "../../framework/person.ts";

/** Each file in full. The bar keeps a file's text from passing for a heading or a question of ours. */
function display(files: readonly RepositoryContent[]): string {
  return files
    .map(({ name, content }) => `${JSON.stringify(name)}\n${content.trimEnd().replace(/^/gm, "  | ")}\n`)
    .join("\n");
}

export default command({
  summary: "Review and accept what came with the repository (a person only)",
  effect: "person",
  usage: "[ID|FILE…]",
  arity: [0, Number.POSITIVE_INFINITY],
  details:
    "Shared records, shared decisions and .waymark/config.json have no effect until they are accepted here,\nand a later change to them waits again. Name ids or files to accept only those.",
  example: "git pull && waymark trust",
  options: { list: { effect: "reads", help: "Show what waits, and accept nothing" } },
  async run(call) {
    const { files: waiting, problems } = await findUntrusted(call.libraries);
    for (const problem of problems) call.warn(problem);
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
    const items = await acceptFiles(call.libraries, chosen);
    const conflicts = items.filter(({ outcome }) => outcome === "waiting").length;
    const lines = [
      ...(call.yes ? [display(chosen)] : []),
      ...items.map(({ id, outcome }) => `${id}: ${outcome}`),
      ...(conflicts > 0 ? [`${plural(conflicts, "contradiction")} to settle in \`waymark memory inbox\`.`] : []),
    ];
    return { data: { items, omitted: 0 }, text: lines.join("\n") };
  },
});
