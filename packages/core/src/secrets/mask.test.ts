import { scratchDir } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { findSecrets, maskSecrets, refuseSecrets } from "../index.ts";
import { createMasker } from "./masker.ts";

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

it.each([
  "def refresh(token: OAuth2Token):",
  "function load(secret: VaultKeyRef3) {}",
  '"AWS::IAM::AccessKey": "72c2d9dd90025459",',
  "MAX_TOKEN=4096",
  "Unexpected token: utf8Decoder",
  "The session token is HS256-signed.",
  "TOKEN_URL=https://example.org/oauth2/token",
  "  --token TOKEN   The token to use",
  "    password: Option<String>,",
  "mysql -u root -p shop",
  "ssh://git@example.org/a.git",
])("neither masks nor refuses: %s", (text) => expect(findSecrets(text)).toEqual([]));

it.each([
  ["SECRET_KEY_BASE=#", "9f86d081884c7d659a2feaa0c55ad015"],
  ["deploy --token # --yes", VALUE],
  ["mysql -u root -p# shop", "hunter22"],
  ["curl -s -u ann:# https://example.org", "hunter22"],
  ["git clone https://#@example.org/a.git", VALUE],
  ["  password: #", "hunter22"],
  ['DB_PASSWORD="#"', "correct horse"],
])("masks only the value in %s", (form, value) => {
  expect(maskSecrets(form.replace("#", value)).replace(/\[masked \S+\]/, "#")).toBe(form);
});

it.each([
  [".env", "SMTP_PASSWORD=§ # app password", "abcd efgh ijkl mnop"],
  [".env_local", "PASSWORD=§", "$ec'r3tPa55"],
  ["env.production", "DATABASE_URL=postgres://app:§@db/app", "S3c@r3t!x"],
  [".pgpass", "*:*:*:app:§", "with space"],
  ["database.yml.bak", "db:\n  password: §", "swordfish"],
  ["c.yml", "password: '§'", "!Xk29fLq8"],
  ...["password: >-\n  §", "password:\n  §", "pw: &pw §", "license_key: §", "api_keys:\n  - §"].map((at) => [
    "c.yml",
    at,
  ]),
  ["s.yaml", "items:\n- data:\n    url: §\n  kind: Secret\n- data:\n    url: kept\n  kind: ConfigMap", "aHVudGVy"],
  ["s.json", '{\n "kind": "Secret",\n "data": {\n  "url": "§"\n }\n}', "aHVudGVy"],
  ["appsettings.json", '{"Db": "Server=x;Uid=sa;Pwd=§;"}'],
  ["task.json", '{"name": "DB_PASSWORD", "value": "§"}'],
  ["s.xml", "<db.pass><![CDATA[§]]></db.pass>"],
  ["strings.xml", '<string name="api_key">§</string>'],
  ["Info.plist", "<key>API_KEY</key>\n<string>§</string>"],
  ["c.toml", 'password = """\n§\n"""'],
  ["a.diff", "+++ b/s.yaml\n@@ -1 +1 @@\n kind: Secret\n data:\n-  url: §\n type: Opaque", "aHVudGVy"],
  ["redis.conf", "requirepass §"],
  ["Dockerfile", "ENV API_TOKEN §"],
  ["main.tf", 'password = "§"'],
  ...["token.txt", ".vault_pass", "secrets/db", "api.key", "deploy_key"].map((file) => [file, "§"]),
  ["wp-config.php", "define( 'DB_PASSWORD', '§' );\ndefine( 'DB_USER', 'wp' );", "swordfish"],
  ["wp-config.php", "define('AUTH_KEY',   '§');", "$r|9 x]Z;(%Kq<2v+Lm~7Wd{0p^Tb`4&Hs!8yN}c-3Gj=5Fu"],
  ["config.inc.php", "$cfg['Servers'][$i]['password'] = '§';"],
  ["app/local_settings.py", "SECRET_KEY = '§'", "django-insecure-7x(k#2m$q9v!z@4w^b8n&c1l*p5r)t0y_h3j+f6d=g"],
  ["settings/prod.py", 'DB = {"PASSWORD": os.getenv("DB_PASSWORD", "§")}'],
  ["config.py", 'smtp_password: str = "§"', "hunter22"],
  ["config/secrets.rb", "STRIPE = { :api_key => '§' }"],
  ["config/dev.exs", 'url: "ecto://app:§@db/app"'],
  ["settings.local.js", "password: process.env.DB_PASSWORD || '§',", "hunter22"],
  ["arduino_secrets.h", '#define WIFI_PASS "§"', "hunter22"],
  ["key.jwk", `{"kty":"EC","x":"${VALUE.toLowerCase()}","d":"§"}`],
  ["auth.json", '{"github-oauth":{"github.com":"§"},"http-basic":{"a.org":{"username":"ann"}}}'],
  ["auth.json", '{"maker":{"type":"oauth","refresh":"§"}}'],
  ["s.json", '{"data":{"url":"§"},"kind":"Secret"}', "aHVudGVy"],
  ["a.ts", "§", `dckr_pat_${VALUE}`],
  ["a.log", "> Cookie: theme=dark; session=§"],
])("masks only the value in %s: %j", (file, form, value = VALUE) => {
  const text = form.replace("§", () => value);
  expect(maskSecrets(text, { files: [file] }).replace(/\[masked [\w-]+\]/, "§")).toBe(form);
});

it.each([
  ["de.json", '{"password": "Kennwort", "newPassword": "Neues Kennwort", "pass": "1つのmain"}'],
  ["package.json", '{"@inquirer/password": "^4.0.1", "secret": "workspace:*"}'],
  ["ci.yml", "key: npm-linux-x64-v2\nsecrets: inherit\nsecret: db-login-v2\npassword:\n  type: string\npassword: *pw"],
  ["config.ts", 'const PASSWORD = "db.password", password = read(secret2), key = "cache-v2"; let secret: VaultKeyRef3'],
  ["settings.py", 'PASSWORD = os.environ["DB_PASSWORD"]\nask("password", "Enter a password")\nPWD = f"{base}/v2"'],
  ["config.test.ts", 'password: "Xk29fLq8vTz1"'],
  ["en/auth.json", '{"password":"Password","tokens":{"new":"New token"},"refresh":"Refresh"}'],
  ["main.tf", "password = var.db_password"],
  [".env", "KEYCLOAK_REALM=master\nBYPASS_CACHE=never\nDB_PASSWORD=$OTHER"],
])("leaves what only sounds secret in %s", (file, text) => expect(maskSecrets(text, { files: [file] })).toBe(text));

it("masks a key that a colour code splits", () => {
  const text = `\x1b[32mok\x1b[m \x1b[01;31m\x1b[Kghp_\x1b[m\x1b[K${VALUE} end`;
  expect(maskSecrets(text, "keys")).toBe("\x1b[32mok\x1b[m \x1b[01;31m\x1b[K[masked github-token] end");
});

it("goes by the names of the files that a text was read from", () => {
  const text = "PORT=3000\nSTRIPE_KEY=opensesame\nDB_PASSWORD=hunter22\n";
  const kept = (...files) => maskSecrets(text, { files }).match(/=\w+/g);
  expect(kept("app/.env.local")).toEqual(["=3000"]);
  expect(kept()).toEqual(["=3000", "=opensesame"]);
  expect(kept("settings.py")).toHaveLength(3);
});

it("masks a search hit as its whole file is masked", () => {
  const folder = scratchDir({ "s.yaml": "kind: Secret\ndata:\n  url: aHVudGVyMg==\n" });
  const { mask } = createMasker({ from: "files", folders: [folder] });
  expect(mask("./s.yaml:3:  url: aHVudGVyMg==")).toBe("./s.yaml:3:  url: [masked secret]");
});

it("masks only the strings of settings in source, also amid a program's output", () => {
  const text = 'function load(secret: VaultKeyRef3) {}\nconst password = "hunter22";\n';
  const paths = [`${scratchDir({ "config.ts": text })}/config.ts`];
  const { mask } = createMasker({ from: "output", paths });
  expect(mask(text)).toBe(text.replace("hunter22", "[masked secret]"));
});

it("says where the secret is that it refuses, without repeating it", () => {
  expect(() => refuseSecrets(`Deploy.\nUse API_TOKEN=${VALUE}`, "The brief")).toThrow(
    'The brief holds what looks like a secret (secret) after "Use API_TOKEN=" on line 2, so it was not saved.',
  );
});

it("leaves a JWT in a test as it is written, and masks one in other source", () => {
  const jwt = `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0In0.${VALUE}`;
  const read = (...files) => createMasker({ from: "files", files }).mask(`use("${jwt}", "ghp_${VALUE}");`);
  expect(read("src/auth.test.ts")).toBe(`use("${jwt}", "[masked github-token]");`);
  for (const files of [["src/auth.ts"], ["src/auth.test.ts", "src/auth.ts"], ["test/login.json"], []]) {
    expect(read(...files)).not.toContain(VALUE);
  }
});

it("leaves a name that only starts as Slack's tokens do", () => {
  const source = 'for (const each of ["xoxb-first-token", "xoxp-SECOND-TOKEN"]) check(each);';
  expect(maskSecrets(source)).toBe(source);
});
