import type { Language } from "./language.ts";
import { blank } from "./macros.ts";
import { python } from "./python.ts";
import { typescript } from "./typescript.ts";

const SCRIPT =
  /<!--[\s\S]*?(?:-->|$)|(<script\b(?:"[^"]*"|'[^']*'|[^>"']){0,500}(?<!\/)>)([\s\S]*?)(?:<\/script>|$)|^(---\n)([\s\S]*?)\n---/g;

/** A component with everything but its scripts and front matter blank. */
function scriptsOf(source: string): string {
  let code = "";
  for (const { 1: tag, 2: script, 3: fence, 4: matter, index } of source.matchAll(SCRIPT)) {
    const opening = tag ?? fence;
    if (!opening || /type=.[\w/+]*json/.test(opening)) continue;
    code += blank(source.slice(code.length, index + opening.length)) + (script ?? matter);
  }
  return code;
}

const component = (name: string): Language => ({
  ...typescript,
  name,
  grammar: "typescript",
  extensions: [`.${name}`],
  interpreters: undefined,
  embedded: scriptsOf,
  declares: undefined,
});

/** Vue, Svelte and Astro components, by their scripts. */
export const components: Language[] = ["vue", "svelte", "astro"].map(component);

/** The code of a notebook, each line where the file has it. Jupyter writes one line of source on each line of JSON. */
function cellsOf(source: string): string {
  let isCode = false;
  let inSource = false;
  const lines = source.split("\n").map((line) => {
    const text = line.trim();
    if (text.startsWith('"cell_type":')) isCode = text.includes('"code"');
    if (!inSource || !text.startsWith('"')) {
      inSource = text === '"source": [';
      return "";
    }
    try {
      const code = (JSON.parse(text.replace(/,$/, "")) as string).replace(/[\r\n]/g, "");
      return isCode ? code.replace(/^(\s*)[%!].*/, "$1pass") : "";
    } catch {
      return "";
    }
  });
  // Laid out in another way, it gets a syntax error, which is truer than an empty outline.
  return /"source": ?("|\[ ?")/.test(source) ? `)${lines.join("\n")}` : lines.join("\n");
}

/** Jupyter notebooks in Python. */
export const notebook: Language = {
  ...python,
  name: "notebook",
  family: "python",
  grammar: "python",
  extensions: [".ipynb"],
  interpreters: undefined,
  embedded: cellsOf,
  declares: undefined,
};
