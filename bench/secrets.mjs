// Masking, both ways: masks in real source and in recorded conversations, and misses among made-up secrets.
// Usage: node bench/secrets.mjs [--conversations FOLDER] [--repositories] [--show] SOURCE_FOLDER…
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { findSecrets, maskSecrets } from "@x/core";
import { openCaptures } from "@x/ctx-store";
import { seeded } from "./digest/boost.mjs";
import { report } from "./measure.mjs";

const options = { conversations: { type: "string" }, repositories: { type: "boolean" }, show: { type: "boolean" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });

/** Every mask is counted as false, though a few are keys that a project really holds for its tests. */
function count(name, texts, levelOf) {
  const row = { text: name, lines: 0, masks: 0 };
  for (const { file, text } of texts) {
    row.lines += text.split("\n").length;
    for (const { start, end } of findSecrets(text, levelOf(file))) {
      row.masks++;
      if (values.show)
        console.log(name, JSON.stringify(text.slice(Math.max(0, start - 30), Math.min(end, start + 40))));
    }
  }
  return { ...row, "per 100,000 lines": (row.masks / row.lines) * 1e5 };
}

function* sources(folders = positionals) {
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
      const file = join(entry.parentPath, entry.name);
      if (entry.isFile() && /\.(?:py|go|rs|rb|[jt]s|java|[ch])$/.test(file))
        yield { file, text: readFileSync(file, "utf8") };
    }
  }
}

/** Each folder is a git repository, in which a script prints the source. The masks are counted in the stored capture. */
async function countInRepositories() {
  const row = { text: "Source, printed by a script in its repository", lines: 0, masks: 0 };
  const home = mkdtempSync(join(tmpdir(), "waymark-bench-"));
  for (const cwd of positionals) {
    const captures = openCaptures({ cwd, home });
    for (const { text } of sources([cwd])) {
      row.lines += text.split("\n").length;
      const suspects = new Set(findSecrets(text).map(({ start }) => text.slice(0, start).split("\n").length));
      if (suspects.size === 0) continue;
      const { id } = await captures.ingest({ command: ["./print"], output: text });
      for (const line of suspects) {
        const [shown] = (await captures.show(id, { range: String(line) })).items;
        row.masks += shown.text.split("[masked ").length - 1;
        if (values.show && shown.text.includes("[masked ")) console.log(row.text, shown.text.slice(0, 150));
      }
    }
  }
  rmSync(home, { recursive: true });
  return { ...row, "per 100,000 lines": (row.masks / row.lines) * 1e5 };
}

function* messages(isWanted) {
  for (const name of readdirSync(values.conversations).filter((each) => each.endsWith(".gz"))) {
    const lines = gunzipSync(readFileSync(join(values.conversations, name)))
      .toString()
      .trim()
      .split("\n");
    for (const line of lines) yield* JSON.parse(line).messages.filter(isWanted);
  }
}

const rows = [
  count("Source, read by its file's name", sources(), (file) => ({ files: [file] })),
  count("Source, as in a diff or search hits", sources(), () => ({ files: [] })),
  count("Source, as any program's output", sources(), () => "all"),
];
if (values.repositories) rows.push(await countInRepositories());
if (values.conversations) {
  rows.push(
    count(
      "Tool results, as any program's output",
      messages(({ role }) => role === "tool"),
      () => "all",
    ),
  );
  rows.push(
    count(
      "What people and agents wrote",
      messages(({ role }) => role !== "tool"),
      () => "all",
    ),
  );
}
report("Masks where no secret is expected", rows);

const random = seeded(1);
const draw = (alphabet, length) =>
  Array.from({ length }, () => alphabet[Math.floor(random() * alphabet.length)]).join("");
const LOWER = "abcdefghijklmnopqrstuvwxyz0123456789";
const BASE62 = `${LOWER}ABCDEFGHIJKLMNOPQRSTUVWXYZ`;
const KEYS = [
  () => draw(BASE62, 32),
  () => draw("0123456789abcdef", 40),
  () => draw(`${BASE62}_-`, 43),
  () => draw(LOWER, 24),
];
const PASSWORDS = [() => `${draw(BASE62, 13)}7`, () => `Summer${draw("0123456789", 4)}!`];
const FORMS = [
  ...[
    "API_TOKEN=#",
    "export SECRET_KEY_BASE=#",
    "deploy --token #",
    "deploy --api-key=#",
    "https://#@example.org/a.git",
  ],
  ...[
    '{"access_token": "#"}',
    "client_secret: #",
    "Authorization: Bearer #",
    "X-Api-Key: #",
    "GET /v1/items?api_key=#",
  ],
  ...["aws_secret_access_key = #", "//registry.example.org/:_authToken=#"],
].map((form) => [form, KEYS]);
const PASSWORD_FORMS = [
  ...[
    "DB_PASSWORD=#",
    "PGPASSWORD=# psql",
    "mysql -u root -p# shop",
    "curl -u ann:# https://example.org",
    "  password: #",
  ],
  ...["postgres://app:#@db/shop", '{"password": "#"}', "login --password #", "Server=db;User Id=sa;Password=#;"],
].map((form) => [form, PASSWORDS]);

const TRIES = 400;
const misses = [...FORMS, ...PASSWORD_FORMS].map(([form, makers]) => {
  const secrets = Array.from({ length: TRIES }, (_, at) => makers[at % makers.length]());
  const missed = secrets.filter((secret) => maskSecrets(form.replace("#", secret)).includes(secret.slice(2, -2)));
  return { form: `\`${form.trim()}\``, "missed %": (100 * missed.length) / TRIES };
});
const mean = misses.reduce((all, row) => all + row["missed %"], 0) / misses.length;
report("Made-up secrets in real forms", [...misses, { form: "All", "missed %": mean }]);
