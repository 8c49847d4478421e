import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@x/test-fixtures";
import fc from "fast-check";
import { expect, it } from "vitest";
import { fileLogStorage, memoryLogStorage, openEventLog } from "../index.ts";

function scratchLog() {
  const file = join(scratchDir(), "deep/log.jsonl");
  return { file, open: () => openEventLog({ storage: fileLogStorage(file), format: "notes", version: 1 }) };
}
const texts = (log) => log.read().events.map(({ text }) => text);

it("skips and names a torn line without losing the next", () => {
  const { file, open } = scratchLog();
  open().append({ type: "note", text: "a" });
  appendFileSync(file, '\n{"v":1,"id":"x","at":"20');
  open().append({ type: "note", text: "b" });
  expect(texts(open())).toEqual(["a", "b"]);
  expect(open().read().problems).toEqual([{ file, line: 4, reason: "not valid JSON" }]);
});

it("refuses a newer format by name and leaves it untouched", () => {
  const { file, open } = scratchLog();
  open().append({ type: "note" });
  appendFileSync(file, '{"id":"y", "v": 2}\n');
  const before = readFileSync(file, "utf8");
  expect(() => open().read()).toThrow("notes format 2");
  expect(() => open().append({ type: "note" })).toThrow("notes format 2");
  expect(readFileSync(file, "utf8")).toBe(before);
});

it("erases in place, and other readers notice both that and new events", () => {
  const { file, open } = scratchLog();
  const [writer, reader] = [open(), open()];
  writer.append({ type: "note", text: "private" }, { type: "note", text: "b" });
  expect(texts(reader)).toEqual(["private", "b"]);
  expect(writer.erase((event) => event?.text === "private")).toBe(1);
  writer.append({ type: "note", text: "c" });
  expect(texts(reader)).toEqual(["b", "c"]);
  expect(readFileSync(file, "utf8")).not.toContain("private");
});

it("reads and extends a log that an editor saved with a BOM and CRLF", () => {
  const { file, open } = scratchLog();
  open().append({ type: "note", text: "é" });
  writeFileSync(file, `\ufeff${readFileSync(file, "utf8").trim()}\r\n`);
  open().append({ type: "note", text: "b" });
  expect(texts(open())).toEqual(["é", "b"]);
});

it("names a log that is not UTF-8, and leaves it as it is", () => {
  const { file, open } = scratchLog();
  open().append({ type: "note", text: "é" });
  const resaved = Buffer.from(`\ufeff${readFileSync(file, "utf8")}`, "utf16le");
  writeFileSync(file, resaved);
  expect(() => open().append({ type: "note", text: "b" })).toThrow(`${file} is not UTF-8`);
  expect(readFileSync(file)).toEqual(resaved);
});

it("keeps every acknowledged event whatever lies between them", () => {
  const holds = fc.property(
    fc.array(fc.tuple(fc.string({ unit: "binary" }), fc.string({ unit: "binary" }))),
    (pairs) => {
      const storage = memoryLogStorage();
      const log = openEventLog({ storage, format: "notes", version: 1 });
      for (const [junk, text] of pairs) {
        storage.append(junk);
        log.append({ type: "note", text });
        log.read();
      }
      expect(texts(log)).toEqual(pairs.map(([, text]) => text));
    },
  );
  fc.assert(holds, { seed: 1 });
});

it.each([
  ["append", async () => undefined],
  ["append", () => Promise.reject(new Error("offline"))],
  ["read", async () => Buffer.alloc(0)],
  ["stamp", () => Promise.resolve("1")],
])("refuses a storage whose %s returns a promise", (method, late) => {
  const log = openEventLog({ storage: { ...memoryLogStorage(), [method]: late }, format: "notes", version: 1 });
  expect(() => [log.read(), log.append({ type: "noted" })]).toThrow(`${method}() returns a promise`);
});

it("names a log that has become a folder", () => {
  const { file, open } = scratchLog();
  mkdirSync(file, { recursive: true });
  expect(() => open().read()).toThrow(`${file} is a folder`);
});
