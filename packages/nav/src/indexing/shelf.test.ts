import { expect, test } from "vitest";
import { makeRecord } from "./record.ts";
import { shardNumber } from "./shard.ts";
import { createShelf } from "./shelf.ts";

const NUMBER = shardNumber("a");
/** A name in the same shard as "a". */
const OTHER = "!";

function diskOf({ isWritable }) {
  const files = new Map();
  return {
    lendBytes: (key) => files.get(key),
    readBytes: (key) => files.get(key),
    writeBytes: (key, bytes) => isWritable && Boolean(files.set(key, bytes)),
  };
}

function put(shelf, file, text) {
  const filed = { stamp: [text.length, 0, 0, 0], record: makeRecord(text), checkedIn: 0 };
  shelf.open(NUMBER, () => {}).set(file, filed);
  shelf.save(NUMBER);
  return filed;
}

test("records that there is no room for are read back, and survive the saving of their neighbours", () => {
  const disk = diskOf({ isWritable: true });
  const shelf = createShelf(disk, 0);
  const filed = put(shelf, "a", "alpha");
  put(shelf, OTHER, "beta");
  expect(filed.record).toBeUndefined();
  expect(shelf.recordOf("a", filed)).toEqual(makeRecord("alpha"));

  put(shelf, OTHER, "gamma");
  put(createShelf(disk, 0), "a", "another process read this");
  expect(() => shelf.recordOf("a", filed)).toThrow("changed while it was being read");
});

test("records that cannot be stored stay in memory", () => {
  expect(put(createShelf(diskOf({ isWritable: false }), 0), "a", "alpha").record).toEqual(makeRecord("alpha"));
});
