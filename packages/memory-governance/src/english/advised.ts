// A rule must not stop the very command that it asks for, as "Use `uv run pytest`, never `pytest`" would.
import { compileCommand, toCommand } from "../enforce/commands.ts";
import { clausesOf } from "./clauses.ts";
import { commandsAtStart } from "./commands.ts";

const ADVISES = /^(?:(?:please|always|only|just|but|and|instead|we(?= use)),? )*(use|run|prefer|call) (.*)/i;
const PLACEHOLDER = /^(?:<.*>|\[.*\]|[A-Z][A-Z_]+|\.{3}|…|path\/to\/.*)$/;

/** The commands that a claim says to use. */
export function commandsAdvised(claim: string): string[] {
  return clausesOf(claim).flatMap(({ rest }) => {
    const [, verb = "", object] = ADVISES.exec(rest) ?? [];
    return object ? commandsAtStart(`${/^run$/i.test(verb) ? "run" : "use"} ${object}`) : [];
  });
}

function stops(forbidden: string, words: readonly string[]): boolean {
  const isForbidden = compileCommand(forbidden);
  // Its first words may only launch the rest.
  return words.some((_, at) => isForbidden(toCommand({ words: words.slice(at) })));
}

/** The forbidden commands, followed by an exception for each advised one that they would stop. */
export function sparingAdvised(forbidden: readonly string[], advised: readonly string[]): string[] {
  let kept = [...forbidden];
  const exceptions: string[] = [];
  for (const command of advised) {
    const words = command.split(" ").filter((word) => !PLACEHOLDER.test(word));
    const fixed = words.join(" ");
    if (fixed.startsWith("-")) kept = kept.filter((each) => !each.endsWith(` ${fixed}`));
    // `pytest FILE` cannot be told from `pytest` by its fixed words.
    else if (fixed !== command && kept.includes(fixed)) kept = kept.filter((each) => each !== fixed);
    else if (!kept.includes(fixed) && kept.some((each) => stops(each, words))) exceptions.push(`!${fixed}`);
  }
  return kept.length > 0 ? [...kept, ...exceptions] : [];
}
