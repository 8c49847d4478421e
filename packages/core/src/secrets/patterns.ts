/** One way that a secret looks. With a group named `value`, only that part is the secret. */
export interface SecretPattern {
  kind: string;
  /** Every match holds one of these, in any case. Looking for them spares most texts the compiling of `pattern`. */
  clues: readonly string[];
  pattern: RegExp;
  /** Says whether a match is really a secret. */
  accept?: (value: string) => boolean;
}

/** Formats that nothing but a key has. Every repetition is bounded or anchored, so matching stays linear. */
export const KEY_FORMATS: readonly SecretPattern[] = [
  {
    kind: "private-key",
    clues: ["private key"],
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]|(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{0,100}){0,40}(?<value>[A-Za-z0-9+/=]{20}(?:[A-Za-z0-9+/=]|(?:\r?\n|(?:\\r)?\\n){1,2}[ \t]{0,40}(?=[A-Za-z0-9+/=]{16}|[A-Za-z0-9+/=]{1,15}(?:\s|\\[rn])+-----END)){0,16000})/dg,
  },
  { kind: "aws-key", clues: ["akia", "asia", "abia", "acca"], pattern: /\b(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/dg },
  {
    kind: "github-token",
    clues: ["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"],
    pattern: /\b(?:gh[pousr]_[A-Za-z0-9]{20,255}|github_pat_\w{22,255})/dg,
  },
  { kind: "gitlab-token", clues: ["glpat-"], pattern: /\bglpat-[\w-]{20,255}/dg },
  { kind: "npm-token", clues: ["npm_"], pattern: /\bnpm_[A-Za-z0-9]{36}\b/dg },
  { kind: "pypi-token", clues: ["pypi-"], pattern: /\bpypi-AgE[\w-]{40,400}/dg },
  { kind: "slack-token", clues: ["xox", "xapp"], pattern: /\b(?:xox[abeprs]|xapp)-[\w-]{10,255}/dg },
  {
    kind: "slack-webhook",
    clues: ["hooks.slack"],
    pattern: /hooks\.slack\.com\/services\/(?<value>T\w{6,20}\/B\w{6,20}\/\w{20,60})/dg,
  },
  {
    kind: "stripe-key",
    clues: ["k_live_", "k_test_", "whsec_"],
    pattern: /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,255}/dg,
  },
  {
    kind: "api-key",
    clues: ["sk-"],
    pattern: /(?<![\w-])sk-[\w-]{20,255}/dg,
    accept: (value) => /\d/.test(value) && /\w{16}/.test(value),
  },
  {
    kind: "google-key",
    clues: ["aiza", "ya29.", "gocspx-"],
    pattern: /\b(?:AIza[\w-]{35}|ya29\.[\w-]{30,400}|GOCSPX-[\w-]{28})/dg,
  },
  { kind: "huggingface-token", clues: ["hf_"], pattern: /\bhf_[A-Za-z0-9]{30,60}\b/dg },
  { kind: "sendgrid-key", clues: ["sg."], pattern: /\bSG\.[\w-]{22}\.[\w-]{43}/dg },
  { kind: "jwt", clues: [".eyj"], pattern: /(?<![\w-])eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8,2000}/dg },
];

const PLACEHOLDER =
  /^(?:[$%<{[(*]|\.{3}|…|x{3,}$|(?:true|false|null|nil|none|undefined|string|number|required|optional|redacted|hidden|masked|empty|unset|missing|invalid|expired)\W*$|your[-_])/i;
const REFERENCE = /^(?:[A-Za-z_$]\w*(?:(?:\.|::|->)[A-Za-z_$]\w*)+[;,)]*$|[\w.$:]+[([<]|\.{0,2}\/[\w.-]+\/|~\/)/;
const isValue = (value: string): boolean => !PLACEHOLDER.test(value);
const isLiteral = (value: string): boolean => isValue(value) && !REFERENCE.test(value);
const looksRandom = (value: string): boolean => isLiteral(value) && /\d/.test(value) && /[A-Za-z]/.test(value);

const NAME =
  "(?:passw(?:or)?d|passphrase|secret(?:[_-]?(?:access[_-]?)?key)?|token|api[_-]?key|(?:access|private|account|signing|encryption)[_-]?key|credentials?)";

/** Secrets known only by what stands beside them. Source code has such text too, so `keys` leaves these alone. */
export const CONTEXT_FORMATS: readonly SecretPattern[] = [
  { kind: "password", clues: ["://"], pattern: /:\/\/[^\s:/@]{0,100}:(?<value>[^\s/@]{1,200})@/dg, accept: isValue },
  {
    kind: "authorization",
    clues: ["authorization"],
    pattern: /\bauthorization["']?\s{0,3}[:=]\s{0,3}["']?(?:bearer|basic|token)\s{1,3}(?<value>[\w.~+/=-]{8,4000})/dgi,
  },
  {
    kind: "bearer-token",
    clues: ["bearer "],
    pattern: /\bBearer (?<value>[\w.~+/=-]{16,4000})/dg,
    accept: looksRandom,
  },
  {
    kind: "secret",
    clues: ["pass", "secret", "token", "key="],
    pattern:
      /(?:PASSW(?:OR)?D|PASSPHRASE|SECRET|TOKEN|_PASS|(?:API|ACCESS|PRIVATE|SECRET)_?KEY)=(?<value>"[^"\n]{4,400}"|'[^'\n]{4,400}'|[^\s"'&;`]{4,2000})/dg,
    accept: (value) => isLiteral(value.replace(/^["']/, "")),
  },
  {
    kind: "secret",
    clues: ["passw"],
    pattern: /(?:--passw(?:or)?d[= ]|passw(?:or)?d["']?\s{0,3}[:=]\s{0,3}["'])(?<value>[^\s"'-][^\s"']{5,400})/dgi,
    accept: isLiteral,
  },
  {
    kind: "secret",
    clues: ["pass", "secret", "token", "key", "credential"],
    pattern: new RegExp(
      String.raw`${NAME}["']?(?:\s{0,3}[:=]\s{0,3}| is )["']?(?<value>[^\s"'&;,\x60]{8,2000})`,
      "dgi",
    ),
    accept: looksRandom,
  },
];
