import { expect, it } from "vitest";
import { maskSecrets, refuseSecrets } from "../index.ts";

const VALUE = "q7Zp4Lm9Xc2Vb8Nk3Jh6Gf1Ds5Aw0Er7Ty4U";

it.each([
  `ghp_${VALUE}`,
  `sk-ant-api03-${VALUE}`,
  `Authorization: Bearer ${VALUE}`,
  `export DB_PASSWORD=${VALUE}`,
  `{"api_key": "${VALUE}"}`,
  `postgres://app:${VALUE}@localhost/db`,
  `mysql --password=${VALUE}`,
  ...["gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "npm_", "xoxb-", "xapp-", "hf_"].map((at) => at + VALUE),
  ...["sk_live_", "rk_test_", "whsec_", "ya29.", "pypi-AgEIcHlw", "Bearer ", "DB_PASS=", "APIKEY="].map(
    (at) => at + VALUE,
  ),
  ...["AKIA", "ASIA", "ABIA", "ACCA"].map((at) => `${at}${VALUE.slice(-16).toUpperCase()}`),
  `AIza${VALUE.slice(1)}`,
  `GOCSPX-${VALUE.slice(-28)}`,
  `SG.${VALUE.slice(0, 22)}.${VALUE.slice(0, 7)}${VALUE}`,
  `https://hooks.slack.com/services/T0000000/B0000000/${VALUE}`,
  `-----BEGIN RSA PRIVATE KEY-----\n${VALUE}\n-----END RSA PRIVATE KEY-----`,
  `Credentials: ${VALUE}`,
  `the token is ${VALUE}`,
  `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0In0.${VALUE}`,
])("masks, once, and refuses to remember: %s", (text) => {
  const masked = maskSecrets(text);
  expect(masked).not.toContain(VALUE.slice(-12));
  expect(maskSecrets(masked)).toBe(masked);
  expect(() => refuseSecrets(text, "The note")).toThrow("The note holds what looks like a secret");
});

it.each([
  "const token = await getToken(user2)",
  "API_TOKEN=$CI_TOKEN",
  "password: required",
  "SyntaxError: Unexpected token: identifier",
  "task-1234567890-with-a-long-name",
  "commit 3f786850e387550fdab836ed7e6dc881de23001b",
  "Keep the API key in the vault, never in a file.",
])("leaves ordinary text alone: %s", (text) => expect(maskSecrets(text)).toBe(text));
