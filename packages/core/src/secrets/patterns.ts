import { escapeRegExp } from "../text/escape.ts";

/** One way that a secret looks. With a group named `value`, `single` or `bare`, only that part is the secret. */
export interface SecretPattern {
  kind: string;
  /** Every match holds one of these, in any case. Looking for them spares most texts the compiling of `pattern`. */
  clues: readonly string[];
  pattern: RegExp;
  /** Says whether a match is really a secret. `name` is the group of that name, and `match` the whole match. */
  accept?: (value: string, name?: string, match?: string) => boolean;
}

/** How the keys of further services start. A long random run follows. */
const PREFIXES =
  `AGE-SECRET-KEY-1 ATATT PMAK- dckr_pat_ doo_v1_ dop_v1_ glsa_ gsk_ hvs. lin_api_ nfp_ ntn_ pplx- rubygems_
  sb_secret_ sbp_ shpat_ shpss_ sntryu_ tskey- xai-`.split(/\s+/);

/** Formats that nothing but a key has. Every repetition is bounded or anchored, so matching stays linear. */
export const KEY_FORMATS: readonly SecretPattern[] = [
  {
    kind: "private-key",
    clues: ["private key"],
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]|(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{0,100}){0,40}(?<value>[A-Za-z0-9+/=]{20}(?:[A-Za-z0-9+/=]|(?:\r?\n|(?:\\r)?\\n){1,2}[ \t]{0,40}(?=[A-Za-z0-9+/=]{16}|[A-Za-z0-9+/=]{1,15}(?:\s|\\[rn])+-----END)){0,16000})/dg,
  },
  {
    kind: "aws-key",
    clues: ["akia", "asia", "abia", "acca"],
    pattern: /\b(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/dg,
    accept: (value) => !value.endsWith("EXAMPLE"),
  },
  {
    kind: "aws-key",
    clues: ["akia"],
    pattern: /\bAKIA[A-Z0-9]{16}["',:\s]{1,4}(?<value>[A-Za-z0-9+/]{40})(?![\w+/])/dg,
    accept: (value) => !value.includes("EXAMPLE"),
  },
  {
    kind: "github-token",
    clues: ["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"],
    pattern: /\b(?:gh[pousr]_[A-Za-z0-9]{20,255}|github_pat_\w{22,255})/dg,
  },
  { kind: "gitlab-token", clues: ["glpat-", "glrt-", "gldt-"], pattern: /\bgl(?:pat|rt|dt)-[\w-]{20,255}/dg },
  { kind: "npm-token", clues: ["npm_"], pattern: /\bnpm_[A-Za-z0-9]{36}\b/dg },
  { kind: "pypi-token", clues: ["pypi-"], pattern: /\bpypi-AgE[\w-]{40,400}/dg },
  {
    kind: "slack-token",
    clues: ["xox", "xapp"],
    pattern: /\b(?:xox[abeprs]|xapp)-[\w-]{10,255}/dg,
    accept: (value) => /\d/.test(value),
  },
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
  {
    kind: "api-key",
    clues: PREFIXES.map((prefix) => prefix.toLowerCase()),
    pattern: new RegExp(String.raw`(?<![\w.-])(?:${PREFIXES.map(escapeRegExp).join("|")})[\w-]{24,400}`, "dg"),
    accept: (value) => /\d\D+\d\D+\d/.test(value) && /[A-Za-z0-9]{16}/.test(value),
  },
  {
    kind: "webhook",
    clues: ["/api/webhooks/", "telegram.org/bot"],
    pattern:
      /(?:discord(?:app)?\.com\/api\/webhooks\/\d{15,22}\/|telegram\.org\/bot\d{6,12}:)(?<value>[\w-]{30,100})/dg,
  },
  { kind: "jwt", clues: [".eyj"], pattern: /(?<![\w-])eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8,2000}/dg },
];
