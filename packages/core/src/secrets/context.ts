// Secrets that are known only by what stands beside them.
import type { SecretPattern } from "./patterns.ts";
import { isLiteral, isOdd, isValue, looksRandom } from "./values.ts";

const NAME =
  "(?:passw(?:or)?d|passphrase|secret(?:[_-]?(?:access[_-]?)?key)?(?:[_-]?base)?|token|api[_-]?key|(?:access|private|account|signing|encryption|master|app|auth)[_-]?key|credentials?|_auth)";
const NAME_CLUES = ["pass", "secret", "token", "key", "credential", "_auth"];
const VARIABLE =
  "(?<name>[A-Z0-9_]{0,60}(?:PASSW(?:OR)?D|PASSPHRASE|SECRET|TOKEN|_PASS|_PWD|(?:API|ACCESS|PRIVATE|SECRET|SIGNING|ENCRYPTION|MASTER|APP)_?KEY)(?:_[A-Z0-9_]{1,30})?)";
const VARIABLE_CLUES = ["pass", "secret", "token", "key", "_pwd"];
export const SHELL_VALUE = String.raw`(?:"(?<value>[^"\n]{4,400})"|'(?<single>[^'\n]{4,400})'|(?<bare>[^\s"'&;\x60]{4,2000}))`;
/** What a diff or a search puts before a line of a file. */
const LINE_START = String.raw`(?<!\w)(?=[A-Z_]|export |declare )(?<=^|^[+-]|^[^\s:]{1,200}[:-]|^[^\s:]{1,200}:\d{1,7}:|^ {0,8}\d{1,7}\t)`;
/** A name that says something about a secret, and does not hold it. */
export const ABOUT =
  /(?:^|_)(?:MAX|MIN|NUM|USE|NO|IS|HAS|SHOW|ENABLE|REQUIRE|BOS|EOS|PAD|UNK)_|_(?:FILE|PATH|DIR|URL|URI|NAME|ID|LENGTH|LEN|SIZE|LIMIT|COUNT|TTL|TIMEOUT|EXPIR\w*|LIFETIME|HEADER|TYPE|PREFIX|FIELD|ENV|VAR|ENABLED|REQUIRED|ENDPOINT|ARN|RE|REGEX|PATTERN|BUDGET|DAYS|SECONDS|MS|MODE|METHOD|ALGORITHM|COMMAND)$/;

function isVariableSecret(value: string, name = ""): boolean {
  if (ABOUT.test(name)) return false;
  if (looksRandom(value)) return true;
  // `TOKEN_STORE=file` and `SECRET_KEY_BASE` differ only in their values.
  if (!/(?:PASS|PASSWD|WORD|PHRASE|SECRET|TOKEN|PWD|KEY|KEY_BASE)$/.test(name)) return isOdd(value);
  // A password can be any word or number. Beside another name, a number is a size.
  return isLiteral(value) && (/PASS|PWD/.test(name) || !/^[\d._,]+[a-zA-Z]?$/.test(value));
}

export const PASSWORD_IN_URL: SecretPattern = {
  kind: "password",
  clues: ["://"],
  pattern: /:\/\/[^\s:/@]{0,100}:(?<value>[^\s/@"'`%]{8,200})@/dg,
  accept: (value) => isOdd(value) && !/^(?:pass|secret|test)/i.test(value),
};

/** Forms that source code hardly ever has, so they are masked in a diff or in search hits too. */
export const SURE_FORMATS: readonly SecretPattern[] = [
  {
    kind: "secret",
    clues: VARIABLE_CLUES,
    pattern: new RegExp(
      String.raw`${LINE_START}(?:export |declare -x )?${VARIABLE}=${SHELL_VALUE}(?<!,)(?=[ \t]*\r?$| +#)`,
      "dgm",
    ),
    accept: isVariableSecret,
  },
  PASSWORD_IN_URL,
  // The private parts of a JSON Web Key.
  { kind: "private-key", clues: ['"kty'], pattern: /"(?:d|p|q|dp|dq|qi|k)\\?": ?\\?"(?<value>[\w+/=-]{16,4000})/dg },
  {
    kind: "password",
    clues: ["passw"],
    // A line of YAML. In source, such a line ends in a comma or has quotes.
    pattern: /(?<=^[+ \t-]{0,40}[\w.]{0,60})passw(?:or)?d: (?<value>[^\s"',;()[\]<>]{8,400})(?=\r?$)/dgim,
    accept: (value) => looksRandom(value) || (isOdd(value) && /[!#%^*@]/.test(value)),
  },
  {
    kind: "token",
    clues: ["://"],
    pattern: /:\/\/(?<value>[\w.~-]{16,400})(?::(?:x-oauth-basic)?)?@/dg,
    accept: looksRandom,
  },
];

/** Forms that a program's output has, and that tests and examples in source have too. */
export const OUTPUT_FORMATS: readonly SecretPattern[] = [
  {
    kind: "password",
    clues: ["://"],
    pattern: /:\/\/[^\s:/@"'`]{0,100}:(?<value>[^\s/@"'`]{1,200}(?:@[^\s/@"'`?,]{1,100}){0,3})@[\w[]/dg,
    // Tests of URL parsers spell "password" with an escape or a sign in it.
    accept: (value) =>
      value.length >= 4 && isValue(value) && !/^(?:my|pa?s+(?:wo?rd)?)+$/i.test(value.replace(/%\w\w|\^/g, "")),
  },
  {
    kind: "authorization",
    clues: ["authorization"],
    pattern: /\bauthorization["']?\s{0,3}[:=]\s{0,3}["']?(?:bearer|basic|token)\s{1,3}(?<value>[\w.~+/=-]{8,4000})/dgi,
    accept: (value) => isOdd(value) || looksRandom(value) || /^[A-Za-z+/]+=+$|^(?:[a-z]*[A-Z]+[a-z]){3}/.test(value),
  },
  {
    kind: "secret",
    clues: ["cookie:", "sig=", "signature="],
    pattern:
      /(?:\bcookie: (?:[^\n]{0,400}; )?[\w.-]{0,40}(?:sess|sid|auth)[\w.-]{0,40}|[?&](?:sig|[\w-]{0,20}signature))=(?<value>[\w%+/=.~-]{16,2000})/dgi,
    accept: (value) => looksRandom(value.replaceAll("%", "")),
  },
  {
    kind: "bearer-token",
    clues: ["bearer "],
    pattern: /\bBearer (?<value>[\w.~+/=-]{16,4000})/dg,
    accept: looksRandom,
  },
  {
    kind: "secret",
    clues: VARIABLE_CLUES,
    pattern: new RegExp(String.raw`(?<![\w$.{])${VARIABLE}=${SHELL_VALUE}`, "dg"),
    accept: (value, name) => isVariableSecret(value, name) && !/[,)]$/.test(value),
  },
  {
    kind: "secret",
    clues: NAME_CLUES,
    pattern: new RegExp(
      String.raw`${NAME}(?<!::\w{1,60}|publicKeyToken)\\?["']?(?:[ \t]{0,3}(?:[:=]|=>)[ \t]{0,3}| is )\\?["']?(?<value>[\w+/~-][\w+/=.~-]{10,2000}[\w=])(?![\w(]|[.[]\w)`,
      "dgi",
    ),
    accept: looksRandom,
  },
  {
    kind: "password",
    clues: ["passw"],
    // A field of JSON, a line of YAML or INI, a part of a connection string, or an entry of a .netrc.
    pattern:
      /passw(?:or)?d(?:": ?"(?<value>[^\s"]{6,400})"|(?<=^[ \t-]{0,40}[\w.]{1,60})(?:: | ?= ?)(?<bare>[^\s"',;()]{6,400})(?=\r?$)|(?<=[;?&]password)=(?<single>[^\s"'&;]{6,400}))/dgim,
    accept: (value, _, match) =>
      isOdd(value) || (match?.includes('"') === true && isLiteral(value) && !/^[A-Z][a-z]+$/.test(value)),
  },
  {
    kind: "password",
    clues: ["jdbc:oracle"],
    pattern: /\bjdbc:oracle:\w{1,10}:\w{1,60}\/(?<value>[^\s@]{4,200})@/dg,
    accept: isValue,
  },
  {
    kind: "password",
    clues: ["login "],
    pattern: /\blogin \S{1,100}\s{1,9}password (?<value>\S{6,400})/dg,
    accept: isOdd,
  },
  {
    kind: "secret",
    clues: ["--"],
    pattern: new RegExp(
      String.raw`(?<![\w-])--(?:[a-z]{1,20}-){0,2}${NAME}[= ]["']?(?<value>[^\s"'\x60-][^\s"'\x60]{5,2000})`,
      "dg",
    ),
    accept: (value) => isOdd(value) || looksRandom(value),
  },
  {
    kind: "password",
    clues: ["mysql", "mariadb", "sshpass", "redis-cli", "docker login"],
    pattern:
      /\b(?:(?:mysql\w{0,8}|mariadb) (?:[^\n|;&]{0,200}? )?-p|(?:sshpass|docker login) (?:[^\n|;&]{0,200}? )??-p ?|redis-cli (?:[^\n|;&]{0,200}? )?-a )["']?(?<value>[^\s"'`]{4,400})/dg,
    accept: isLiteral,
  },
  {
    kind: "password",
    clues: ["curl "],
    pattern:
      /\bcurl (?:[^\n|;&]{0,400}? )?(?:-[a-zA-Z]{0,5}u ?|--user[= ])["']?[^\s:"']{0,100}:(?<value>[^\s"'`]{4,400})/dg,
    accept: isLiteral,
  },
];
