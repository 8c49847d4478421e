/** What is known of a text from the names of the files that it comes from, from the least masked to the most. */
export type FileKind = "source" | "source-settings" | "mixed" | "configuration" | "settings" | "key";

const anyOf = (...names: RegExp[]): RegExp =>
  new RegExp(String.raw`(?:^|[\\/:])(?:${names.map(({ source }) => source).join("|")})$`, "i");

const SETTINGS = anyOf(
  /\.env(?:rc)?(?:[._-][\w.-]+)?|[\w.-]+\.env|\.flaskenv|env\.(?:local|dev|development|test|staging|prod|production)|\.dev\.vars/,
  /\.npmrc|\.pypirc|[._]netrc|\.pgpass|pgpass\.conf|\.htpasswd|\.my\.cnf|\.s3cfg|[\w.-]+\.tfvars(?:\.json)?/,
  /[\w.-]*credentials(?:\.(?:json|toml|ya?ml|csv))?|(?:[\w.-]*[._-])?secrets?(?:\.[\w-]+)?\.(?:toml|ini|properties|ya?ml|json|txt)|\.?secrets\.sh/,
  // A file that is named for the one secret in it, or lies in a folder of such files.
  /\.[\w-]*(?:secrets?|token|pass|password)|[\w-]*(?:token|password|api[_-]?key)\.txt|[\w-]+\.secret|\.?secrets[\\/][\w-]+(?:\.txt)?/,
);
const KEY = /(?:\.(?:pem|key|p8|ppk)|(?:^|[\\/:])id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*|[_-](?:key|rsa|ecdsa|ed25519))$/i;
/** A copy is of its original's kind. */
const COPY = /(?:\.(?:bak|backup|orig|old|save)|~)$/i;
const TEMPLATE = /\.(?:example|sample|template|dist)$/i;
const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|pyi?|rb|go|rs|java|kts?|scala|swift|[ch](?:pp|xx)?|cc|cs|php|lua|exs?|dart|zig|s?css|html?|sql)$/i;
/** Source that is named, or lies in a folder, as settings do: `wp-config.php`, `settings/prod.py`, `arduino_secrets.h`. */
const NAMED_AS_SETTINGS = anyOf(
  /(?:[\w.-]{0,60}(?:config|configuration|settings|secrets?|credentials)|(?:[\w.-]{0,60}[._-])?(?:conf|env|environment)|knexfile)(?:[._-][\w.-]{1,60})?\.\w+/,
  /(?:config|settings|environments|initializers)[\\/][\w.-]+/,
);
/** A test's passwords are made up, and it cannot be mended without them. */
const TEST = anyOf(/test_[\w.-]+|[\w.-]+[._](?:test|spec)\.\w+|(?:tests?|__tests__|spec)[\\/][\w.-]+/);
const CONFIGURATION =
  /\.(?:ya?ml|json[c5]?|jwks?|toml|ini|cfg|conf|config|cnf|properties|xml|plist|tf|hcl|tfstate|service|xcconfig|log)$|(?:^|[\\/])(?:\.\w+rc|kubeconfig|config|Dockerfile(?:\.\w+)?)$/i;

export function kindOfFile(name: string): FileKind {
  const file = name.replace(COPY, "");
  if (SOURCE.test(file)) return NAMED_AS_SETTINGS.test(file) && !TEST.test(file) ? "source-settings" : "source";
  if (SETTINGS.test(file) && !TEMPLATE.test(file)) return "settings";
  if (KEY.test(file)) return "key";
  return CONFIGURATION.test(file) ? "configuration" : "mixed";
}

export const isTestSource = (file: string): boolean => SOURCE.test(file) && TEST.test(file);

/** Whether a file is of a kind whose values can be secrets. */
export const holdsSettings = (file: string): boolean => !["source", "mixed"].includes(kindOfFile(file));

/** With no names, the text is taken to be a diff or search hits, which may hold files of any kind. */
export function kindOfFiles(files: readonly string[]): FileKind {
  const kinds = new Set(files.map(kindOfFile));
  if (kinds.has("settings")) return "settings";
  if (kinds.has("key")) return "key";
  if (kinds.has("source-settings")) kinds.delete("source");
  return kinds.size === 1 ? ([...kinds][0] as FileKind) : "mixed";
}
