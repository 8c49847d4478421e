// The stored index, of which only so much is held in memory. The rest is read from the cache when it is needed.
import { WaymarkError } from "@x/core";
import type { DiskCache } from "../files/cache.ts";
import type { FileRecord } from "./record.ts";
import { type Filed, packShard, type Shard, shardKey, shardNumber, unpackShard } from "./shard.ts";

/** Enough for the whole index of about 6,000 files. */
const MAX_HELD_BYTES = 36 << 20;

/** The shards of one repository. */
export interface Shelf {
  /** A shard's files, some of which may be without their records. `onDamage` is called if it had to be dropped. */
  open(number: number, onDamage: () => void): Shard;
  /** A file's record, good only until the shelf is used again. It is quickest for files in the order of their shards. */
  recordOf(file: string, filed: Filed): FileRecord;
  /** Stores a shard that has been opened. */
  save(number: number): void;
}

/** Makes a `Shelf`. */
export function createShelf(disk: DiskCache, maxHeldBytes: number = MAX_HELD_BYTES): Shelf {
  const shards = new Map<number, Shard>();
  const heldBytes = new Map<number, number>();

  /** The shard that was last read for its records, which are views of the cache's lent bytes. */
  let lent: { number: number; stored: Shard | undefined } | undefined;
  let isFull = false;

  function letGo(shard: Shard): void {
    isFull = true;
    for (const filed of shard.values()) filed.record = undefined;
  }

  /** Lets go of the records of a shard that is safely stored, unless there is room for them. */
  function holdIfRoom(number: number, shard: Shard, bytes: number): void {
    heldBytes.delete(number);
    const held = [...heldBytes.values()].reduce((sum, each) => sum + each, 0);
    if (held + bytes <= maxHeldBytes) heldBytes.set(number, bytes);
    else letGo(shard);
  }

  const unpack = (bytes: Buffer | undefined): Shard | undefined => bytes && unpackShard(bytes);

  /** Another process may have stored the shard since, with another state of the file. */
  function storedRecord(stored: Shard | undefined, file: string, { stamp }: Filed): FileRecord | undefined {
    const found = stored?.get(file);
    return String(found?.stamp) === String(stamp) ? found?.record : undefined;
  }

  return {
    open(number, onDamage) {
      let shard = shards.get(number);
      if (shard) return shard;
      lent = undefined;
      const bytes = isFull ? disk.lendBytes(shardKey(number)) : disk.readBytes(shardKey(number));
      shard = unpack(bytes);
      if (bytes && !shard) onDamage();
      shard ??= new Map();
      shards.set(number, shard);
      if (isFull) letGo(shard);
      else holdIfRoom(number, shard, bytes?.length ?? 0);
      return shard;
    },
    recordOf(file, filed) {
      if (filed.record) return filed.record;
      const number = shardNumber(file);
      if (lent?.number !== number) lent = { number, stored: unpack(disk.lendBytes(shardKey(number))) };
      const record = storedRecord(lent.stored, file, filed);
      if (record) return record;
      shards.clear();
      heldBytes.clear();
      isFull = false;
      throw new WaymarkError("storage", "The stored index changed while it was being read.", { hint: "Ask again." });
    },
    save(number) {
      const shard = shards.get(number);
      if (!shard) return;
      lent = undefined;
      const borrowed = heldBytes.has(number) ? undefined : disk.lendBytes(shardKey(number));
      const stored = unpack(borrowed);
      for (const [file, filed] of shard) filed.record ??= storedRecord(stored, file, filed);
      const bytes = packShard(shard);
      if (disk.writeBytes(shardKey(number), bytes)) holdIfRoom(number, shard, bytes.length);
      // What stays in memory must not be a view of the lent bytes.
      for (const filed of shard.values()) {
        if (filed.record && filed.record.buffer === borrowed?.buffer) filed.record = filed.record.slice();
      }
    },
  };
}
