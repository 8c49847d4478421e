/** What is known of a text from the names of the files that it comes from, from the least masked to the most. */
export type FileKind = "source" | "mixed" | "configuration" | "settings" | "key";

const SETTINGS =
  /(?:^|[\\/:])(?:\.env(?:rc)?(?:[.-][\w.-]+)?|[\w.-]+\.env|\.dev\.vars|\.npmrc|\.pypirc|[._]netrc|\.pgpass|pgpass\.conf|\.htpasswd|\.my\.cnf|\.s3cfg|\.vault-token|[\w.-]*credentials(?:\.(?:json|toml|ya?ml))?|[\w.-]+\.tfvars|(?:[\w.-]*[._-])?secrets?(?:\.[\w-]+)?\.(?:toml|ini|properties|ya?ml|json|txt))$/i;
const KEY = /(?:\.(?:pem|key|p8|ppk)|(?:^|[\\/:])id_(?:rsa|dsa|ecdsa|ed25519))$/i;
const TEMPLATE = /\.(?:example|sample|template|dist)$/i;
const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|pyi?|rb|go|rs|java|kts?|scala|swift|[ch](?:pp|xx)?|cc|cs|php|lua|exs?|dart|zig|s?css|html?|sql)$/i;
const CONFIGURATION =
  /\.(?:ya?ml|jsonc?|toml|ini|cfg|conf|config|cnf|properties|xml|plist|tfstate|log)$|(?:^|[\\/])(?:\.\w+rc|kubeconfig|config)$/i;

export function kindOfFile(file: string): FileKind {
  if (SOURCE.test(file)) return "source";
  if (SETTINGS.test(file) && !TEMPLATE.test(file)) return "settings";
  if (KEY.test(file)) return "key";
  return CONFIGURATION.test(file) ? "configuration" : "mixed";
}

/** Whether a file is of a kind whose values can be secrets. */
export const holdsSettings = (file: string): boolean => !["source", "mixed"].includes(kindOfFile(file));

/** With no names, the text is taken to be a diff or search hits, which may hold files of any kind. */
export function kindOfFiles(files: readonly string[]): FileKind {
  const kinds = new Set(files.map(kindOfFile));
  if (kinds.has("settings")) return "settings";
  if (kinds.has("key")) return "key";
  return kinds.size === 1 ? ([...kinds][0] as FileKind) : "mixed";
}
