// Secrets that are known only because of the kind of file that holds them.
import { ABOUT, PASSWORD_IN_URL, SHELL_VALUE } from "./context.ts";
import type { SecretPattern } from "./patterns.ts";
import { isLiteral, isOdd, isValue, looksRandom } from "./values.ts";

/** A name in capitals, with `_` between its words, however it was written. */
const inCapitals = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])|[.-]/g, "_").toUpperCase();
const isAbout = (name: string): boolean => ABOUT.test(name) && !name.includes("WEBHOOK");

const KEY = String.raw`(?<![\w.?&/-])["']?(?<name>[A-Za-z_][\w.-]{0,80})["']?[ \t]{0,20}`;
/** YAML may put an anchor before a value, or the value on the next line. */
const YAML_LEAD = String.raw`(?:&[\w-]{1,40} |(?<=:[ \t]{0,20})(?:[>|][+-]?)?\r?\n[+-]?[ \t]{1,80}(?![^\n]{0,200}:(?:\s|$)|- ))?`;
/** A key and its value in YAML, TOML, JSON or INI. A diff's sign may stand before it. */
const FIELD = new RegExp(
  String.raw`${KEY}(?:=|:(?=[\s"']))[ \t]{0,20}${YAML_LEAD}` +
    String.raw`(?:"(?<value>(?:[^"\\\n]|\\.){4,2000})"|'(?<single>[^'\n]{4,2000})'|(?<bare>[^\s"'{[|>][^\s"']{3,2000})(?<![,;])(?=[,;]?(?:[ \t]*\r?$| +#| *[,}])))`,
  "dgm",
);

// The more surely a name means a secret, the less its value need look like one.
const NAMES_A_PASSWORD = /(?:PASSW(?:OR)?D|PASSPHRASE)$/;
const NAMES_A_SECRET =
  /(?:(?:^|_)(?:PASS|PWD?|PSK|SECRET|SALT|PEPPER)|(?:REQUIRE|STORE|KEY|DB)PASS|(?:BIND|ROOT)PW|MASTERAUTH|(?:API|ACCESS|PRIVATE|SECRET|SIGNING|ENCRYPTION|MASTER|CLIENT)_?KEY(?:_BASE|_DATA)?)$/;
const MAY_NAME_A_SECRET = /(?<!PUB(?:LIC)?_?(?:KEY_?)?|CACHE_|HOST_)(?:KEY|TOKEN|AUTH|CREDENTIALS?|^ACCESS|^REFRESH)$/;
/** A label such as "Enter a password", or the name of a thing that is kept elsewhere, such as `db-login-v2`. */
const LABEL = /^\p{Lu}\p{Ll}+(?: \d|\W+)?$|^\D*\s\D*$|[^\x20-\x7e]/u;
const RESOURCE_NAME = /^[a-z]+(?:-[a-z]+)*-v?\d{1,2}$/;

/** For layouts that prose has too, where a plain word is never taken for a password. */
function isOddSecret(value: string, name = ""): boolean {
  const key = inCapitals(name);
  if (isAbout(key)) return false;
  if (!NAMES_A_PASSWORD.test(key) && !NAMES_A_SECRET.test(key))
    return MAY_NAME_A_SECRET.test(key) && /[A-Za-z\d]{12}/.test(value) && looksRandom(value);
  return looksRandom(value) || (isOdd(value) && !/\s/.test(value) && !LABEL.test(value) && !RESOURCE_NAME.test(value));
}

function isFieldSecret(value: string, name = "", match = ""): boolean {
  const isQuoted = /["']$/.test(match);
  // Between quotes, these signs start no tag or alias. Without quotes, `dbPassword` is a variable.
  const plain = isQuoted ? value.replace(/^[!@*&](?=.*\d)/, "") : value;
  const isWord = (isQuoted || /^[a-z\d-]+$/.test(plain)) && isLiteral(plain) && !LABEL.test(plain);
  const key = inCapitals(name);
  return (isWord && NAMES_A_PASSWORD.test(key) && !isAbout(key)) || isOddSecret(plain, name);
}

const TELLING_WORDS = [
  "pass",
  "pw",
  "psk",
  "secret",
  "salt",
  "pepper",
  "key",
  "token",
  "auth",
  "credential",
  "refresh",
];
const layout = (pattern: RegExp, accept: SecretPattern["accept"]): SecretPattern => ({
  kind: "secret",
  clues: TELLING_WORDS,
  pattern,
  accept,
});

/** For a configuration file: each way in which a name and its value stand together. */
export const CONFIGURATION_FORMATS: readonly SecretPattern[] = [
  layout(FIELD, isFieldSecret),
  // TOML's string of several lines.
  layout(
    /(?<![\w.-])(?<name>[\w.-]{1,80}) ?= ?(?:"{3}|'{3})\s{0,40}(?<value>[^"']{3,4000}?[^\s"'])\s{0,40}(?:"{3}|'{3})/dg,
    isFieldSecret,
  ),
  // <password>VALUE</password>
  layout(
    /<(?<name>[\w.:-]{1,80})>\s{0,40}(?:<!\[CDATA\[)?(?<value>[^\s<]{4,2000}?)(?:\]\]>)?\s{0,40}<\//dg,
    (value, name = "") =>
      isFieldSecret(value, name) || (/(?:password|secret|token|api-?key)$/i.test(name) && isLiteral(value)),
  ),
  // The name is itself a value: name="password" value="VALUE", or <key>password</key><string>VALUE</string>.
  layout(
    /\b(?:key|name)["']?(?:[=:] ?["']?|>)(?<name>[\w.:-]{1,80})(?:["']?,?\s{1,60}["']?value["']?[=:] ?["']?|["']>|<\/\w{1,4}>\s{0,60}<(?:value|string)>)(?<value>[^\s"'<]{4,2000})/dg,
    isFieldSecret,
  ),
  // Inside a longer value, such as a connection string.
  layout(/(?<![\w.-])(?<name>[\w.-]{1,80})=(?<value>[^\s"';&<]{6,2000})/dg, isOddSecret),
  // With only a space between them, as in redis.conf or a Dockerfile.
  layout(
    /(?<![\w.-])(?<name>[\w.-]{1,80})[ \t]{1,40}["']?(?<value>[^\s"';=:]{8,2000}={0,2})(?=["']?;?\r?$)/dgm,
    (value, name) => /\d/.test(value) && isOddSecret(value, name),
  ),
];

const STRING = String.raw`[bru]?(?:"(?<value>(?:[^"\\\n]|\\.){4,2000})"|'(?<single>(?:[^'\\\n]|\\.){4,2000})')`;
/** A string that names a setting, as in `PASSWORD = "db.password"`. */
const NAME_OF_SETTING = /^(?=.*[_.:-])[a-z_.:-]*(?:pass|pwd|secret|token|key)[a-z_.:-]*$/i;

function isStringSecret(value: string, name = "", match = ""): boolean {
  if (NAME_OF_SETTING.test(value) && !looksRandom(value)) return false;
  // A framework draws its keys from every sign on the keyboard.
  const isGenerated = value.length >= 32 && !value.includes("://") && looksRandom(value.replace(/[\W_]/g, ""));
  return isFieldSecret(isGenerated ? value.replace(/[\W_]/g, "") : value, name, match);
}

/** For settings in a programming language. Only a string can be a secret there, so the code stays as it is. */
export const SOURCE_SETTINGS_FORMATS: readonly SecretPattern[] = [
  ...[
    // An assignment, a field, or the default of a variable from the environment.
    String.raw`(?<![\w-])(?<name>[A-Za-z_][\w-]{0,80})["']?[\])]?(?:: ?&?\w{1,20}| string|\[\])?[ \t]{0,40}(?:=>|:?=|:|\|\|=?|\?[?:]|or )\s{0,40}`,
    // A call such as `define("NAME", "VALUE")` or `getenv("NAME", "VALUE")`.
    String.raw`\(\s{0,20}["'](?<name>[\w.-]{1,80})["'],\s{0,40}(?:default ?= ?)?`,
    String.raw`#define (?<name>\w{1,80})[ \t]{1,40}`,
  ].map((lead) => layout(new RegExp(lead + STRING, "dg"), isStringSecret)),
  PASSWORD_IN_URL,
];

/** A value that is all of a line, as in a file that holds one token, or after a filter has parted it from its name. */
export const LONE_VALUE: SecretPattern = {
  kind: "secret",
  clues: [""],
  pattern: /^["']?(?<value>[\w+/=~-]{12,400})["']?(?=\r?$)/dgm,
  accept: (value) => !/^[A-Za-z_]\w*=./.test(value) && looksRandom(value),
};

/** A line of a key in PEM form, whether or not the line that announces the key is there. */
export const KEY_LINE: SecretPattern = {
  kind: "private-key",
  clues: [""],
  pattern:
    /(?<=^[+ -]?|^ {0,8}\d{1,7}(?:\t|: ?))(?<value>[A-Za-z0-9+/]{40,4000}={0,2}|[A-Za-z0-9+/]{2,39}={1,2}|[0-9a-f]{32})(?=\r?$)/dgm,
};

const TELLING_NAME =
  /(?<!BY|COM)PASS(?!ENGER|PORT)|PWD|SECRET|TOKEN|KEYS?(?![A-Z])|SALT|PEPPER|CREDENTIAL|(?:^|_)(?:AUTH|PIN|PW|DSN)$|WEBHOOK/;

/** For a file such as `.env`: any value that has a telling name or looks random. */
export const SETTINGS_FORMATS: readonly SecretPattern[] = [
  ...[
    new RegExp(String.raw`(?<![\w.?&/-])(?<name>[A-Za-z_][\w.]{0,80}) ?= ?${SHELL_VALUE.replace("&;", "")}`, "dg"),
    FIELD,
    // With no quotes, a value runs to the end of its line.
    /^(?:export )?(?<name>[A-Za-z_][\w.]{0,80}) ?= ?(?<value>[^\s"'#][^\r\n]{2,400}?\S)(?= +#|[ \t]*\r?$)/dgm,
  ].map(
    (pattern): SecretPattern => ({
      kind: "secret",
      clues: ["=", ":"],
      pattern,
      accept(value, given = "") {
        const name = inCapitals(given);
        const isHarmless =
          /^(?:\$\{\w+\}|\$[A-Z_\d]+|\$[a-z_]+|[Tt]rue|[Ff]alse|TRUE|FALSE)$/.test(value) || isAbout(name);
        return looksRandom(value) || (TELLING_NAME.test(name) && !isHarmless && !value.startsWith("[masked"));
      },
    }),
  ),
  // The last field of a line of .pgpass or .htpasswd, and an entry of .netrc.
  {
    kind: "password",
    clues: [":"],
    pattern: /^[^\s:=#]{1,200}:(?:\d{1,5}|\*):[^\s:]{1,100}:[^\s:]{1,100}:(?<value>\S[^\r\n]{0,400})/dgm,
    accept: (value) => !value.startsWith("[masked"),
  },
  { kind: "password", clues: [":$", ":{"], pattern: /^[\w.@-]{1,100}:(?<value>(?:\$\w{1,5}\$|\{SHA\})\S{8,200})/dgm },
  {
    kind: "password",
    clues: ["password "],
    pattern: /\bpassword[ \t]{1,9}(?<value>[^\s=:]\S{3,400})/dg,
    accept: isValue,
  },
  LONE_VALUE,
];
