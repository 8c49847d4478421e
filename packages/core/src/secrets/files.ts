/** What is known of a text from the names of the files that it comes from. */
export type Origin = "source" | "mixed" | "output" | "settings";

const SETTINGS =
  /(?:^|[\\/:])(?:\.env(?:rc)?(?:\.[\w.-]+)?|[\w.-]+\.env|\.dev\.vars|\.npmrc|\.pypirc|credentials|[\w.-]+\.tfvars|secrets?\.(?:toml|ini|properties))$/i;
const TEMPLATE = /\.(?:example|sample|template|dist)$/i;
const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|pyi?|rb|go|rs|java|kts?|scala|swift|[ch](?:pp|xx)?|cc|cs|php|lua|exs?|dart|zig|s?css|html?|sql)$/i;
const CONFIGURATION = /\.(?:ya?ml|json|toml|ini|cfg|conf|cnf|properties|log)$|(?:^|[\\/])\.\w+rc$/i;

/** With no names, the text is taken to be a diff or search hits, which may hold files of any kind. */
export function originOf(files: readonly string[]): Origin {
  if (files.some((file) => SETTINGS.test(file) && !TEMPLATE.test(file) && !SOURCE.test(file))) return "settings";
  if (files.length === 0) return "mixed";
  if (files.every((file) => SOURCE.test(file))) return "source";
  return files.every((file) => CONFIGURATION.test(file)) ? "output" : "mixed";
}
