// Secrets that are known only because of the kind of file that holds them.
import { ABOUT, SHELL_VALUE } from "./context.ts";
import type { SecretPattern } from "./patterns.ts";
import { isLiteral, isOdd, isValue, looksRandom } from "./values.ts";

/** A name in capitals, with `_` between its words, however it was written. */
const inCapitals = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])|[.-]/g, "_").toUpperCase();
const isAbout = (name: string): boolean => ABOUT.test(name) && !name.includes("WEBHOOK");

/** A key and its value in YAML, TOML, JSON or INI. A diff's sign may stand before it. */
const FIELD = new RegExp(
  String.raw`(?<![\w.?&/-])["']?(?<name>[A-Za-z_][\w.-]{0,80})["']?[ \t]{0,20}(?:=|:(?=[ \t"']))[ \t]{0,20}` +
    String.raw`(?:"(?<value>(?:[^"\\\n]|\\.){4,2000})"|'(?<single>[^'\n]{4,2000})'|(?<bare>[^\s"'{[|>][^\s"']{3,2000})(?<![,;])(?=[,;]?(?:[ \t]*\r?$| +#| *[,}])))`,
  "dgm",
);
const NAMES_A_SECRET =
  /(?:^|_)(?:PASS(?:WORD|WD|PHRASE)?|PWD?|SECRET|SALT|PEPPER|(?:API|ACCESS|PRIVATE|SECRET|SIGNING|ENCRYPTION|MASTER|CLIENT)_?KEY(?:_BASE|_DATA)?)$/;

function isFieldSecret(value: string, name = ""): boolean {
  const key = inCapitals(name);
  if (!NAMES_A_SECRET.test(key) || isAbout(key) || !isLiteral(value)) return false;
  // A translation file has `"password": "Enter a password"`.
  return looksRandom(value) || (isOdd(value) && !/\s/.test(value));
}

/** For a configuration file. */
export const CONFIGURATION_FORMATS: readonly SecretPattern[] = [
  { kind: "secret", clues: ["pass", "pw", "secret", "salt", "pepper", "key"], pattern: FIELD, accept: isFieldSecret },
  {
    kind: "secret",
    clues: ["</"],
    pattern:
      /<(?<name>[\w.:-]{0,60}(?:password|passphrase|secret|token|apikey|api-key|privatekey))>\s{0,40}(?<value>[^\s<]{4,2000})\s{0,40}<\//dgi,
    accept: isLiteral,
  },
  {
    kind: "secret",
    clues: ["value"],
    // A name and a value as two attributes, or as two lines of a container's environment.
    pattern: /\b(?:key|name)(?:="|: "?)(?<name>[\w.:-]{1,80})"?\s{1,60}value(?:="|: ["']?)(?<value>[^\s"']{4,2000})/dg,
    accept: (value, name = "") => isFieldSecret(value, name) || (/token$/i.test(name) && looksRandom(value)),
  },
];

/** A line of a key in PEM form, whether or not the line that announces the key is there. */
export const KEY_LINE: SecretPattern = {
  kind: "private-key",
  clues: [""],
  pattern:
    /(?<=^[+ -]?|^ {0,8}\d{1,7}(?:\t|: ?))(?<value>[A-Za-z0-9+/]{40,4000}={0,2}|[A-Za-z0-9+/]{2,39}={1,2}|[0-9a-f]{32})(?=\r?$)/dgm,
};

/** For a file such as `.env`: any value that has a telling name or looks random. */
export const SETTINGS_FORMATS: readonly SecretPattern[] = [
  ...[
    new RegExp(String.raw`(?<![\w.?&/-])(?<name>[A-Za-z_][\w.]{0,80}) ?= ?${SHELL_VALUE.replace("&;", "")}`, "dg"),
    FIELD,
  ].map(
    (pattern): SecretPattern => ({
      kind: "secret",
      clues: ["=", ":"],
      pattern,
      accept(value, given = "") {
        const name = inCapitals(given);
        const isTelling = /PASS|PWD|SECRET|TOKEN|KEY|SALT|PEPPER|CREDENTIAL|(?:^|_)(?:AUTH|PIN|PW|DSN)$|WEBHOOK/.test(
          name,
        );
        const isHarmless = /^(?:\$\{?\w+\}?|true|false)$/i.test(value) || isAbout(name);
        return looksRandom(value) || (isTelling && !isHarmless && !value.startsWith("[masked"));
      },
    }),
  ),
  // The last field of a line of .pgpass or .htpasswd, and an entry of .netrc.
  {
    kind: "password",
    clues: [":"],
    pattern: /^[^\s:=#]{1,200}:(?:\d{1,5}|\*):[^\s:]{1,100}:[^\s:]{1,100}:(?<value>\S{1,400})/dgm,
    accept: (value) => !value.startsWith("[masked"),
  },
  { kind: "password", clues: [":$", ":{"], pattern: /^[\w.@-]{1,100}:(?<value>(?:\$\w{1,5}\$|\{SHA\})\S{8,200})/dgm },
  {
    kind: "password",
    clues: ["password "],
    pattern: /\bpassword[ \t]{1,9}(?<value>[^\s=:]\S{3,400})/dg,
    accept: isValue,
  },
  // A value that a filter has parted from its name.
  {
    kind: "secret",
    clues: [""],
    pattern: /^["']?(?<value>[\w+/=~-]{12,400})["']?(?=\r?$)/dgm,
    accept: (value) => !/^[A-Za-z_]\w*=./.test(value) && looksRandom(value),
  },
];

const SECRET_DATA = /^(?:data|stringData):[ \t]*\r?\n(?<block>(?:(?:[ \t][^\n]*)?\r?\n|[ \t][^\n]*$){1,500})/dgm;

/** Every value under `data` or `stringData` of a Kubernetes Secret, as ranges of the text. */
export function kubernetesSecrets(text: string): Array<[start: number, end: number]> {
  if (!text.includes("Secret")) return [];
  const ranges: Array<[number, number]> = [];
  let offset = 0;
  for (const document of text.split(/(?=^---)/m)) {
    const blocks = /^kind: *["']?Secret\b/m.test(document) ? document.matchAll(SECRET_DATA) : [];
    for (const { groups, indices } of blocks) {
      const start = offset + (indices?.groups?.block?.[0] ?? 0);
      for (const line of (groups?.block ?? "").matchAll(
        /^[ \t]+(?:[\w.-]+:[ \t]+|(?![\w.-]+:))["']?(?<value>[^\s"'|>#{[$][^\r\n"']*)/dgm,
      )) {
        const [from = 0, to = 0] = line.indices?.groups?.value ?? [];
        ranges.push([start + from, start + to]);
      }
    }
    offset += document.length;
  }
  return ranges;
}
