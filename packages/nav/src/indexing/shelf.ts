// The stored index, of which only so much is held in memory. The rest is read from the cache when it is needed.
import { WaymarkError } from "@x/core";
import type { DiskCache } from "../files/cache.ts";
import type { FileRecord } from "./record.ts";
import { type Filed, packShard, type Shard, shardKey, shardNumber, unpackShard } from "./shard.ts";

/** Enough for the whole index of about 8,000 files. */
const MAX_HELD_BYTES = 48 << 20;

/** The shards of one repository. */
export interface Shelf {
  /** A shard's files, some of which may be without their records. `onDamage` is called if it had to be dropped. */
  open(number: number, onDamage: () => void): Shard;
  /** Makes the function that gives a file's record. It is quickest for files in the order of their shards. */
  reader(): (file: string, filed: Filed) => FileRecord;
  /** Stores a shard that has been opened. */
  save(number: number): void;
}

/** Makes a `Shelf`. */
export function createShelf(disk: DiskCache, maxHeldBytes: number = MAX_HELD_BYTES): Shelf {
  const shards = new Map<number, Shard>();
  const heldBytes = new Map<number, number>();

  /** Lets go of the records of a shard that is safely stored, unless there is room for them. */
  function holdIfRoom(number: number, shard: Shard, bytes: number): void {
    heldBytes.delete(number);
    const held = [...heldBytes.values()].reduce((sum, each) => sum + each, 0);
    if (held + bytes <= maxHeldBytes) heldBytes.set(number, bytes);
    else for (const filed of shard.values()) filed.record = undefined;
  }

  function readStored(number: number): Shard | undefined {
    const bytes = disk.readBytes(shardKey(number));
    return bytes && unpackShard(bytes);
  }

  /** Another process may have stored the shard since, with another state of the file. */
  function storedRecord(stored: Shard | undefined, file: string, { stamp }: Filed): FileRecord | undefined {
    const found = stored?.get(file);
    return String(found?.stamp) === String(stamp) ? found?.record : undefined;
  }

  return {
    open(number, onDamage) {
      let shard = shards.get(number);
      if (shard) return shard;
      const bytes = disk.readBytes(shardKey(number));
      shard = bytes && unpackShard(bytes);
      if (bytes && !shard) onDamage();
      shard ??= new Map();
      shards.set(number, shard);
      holdIfRoom(number, shard, bytes?.length ?? 0);
      return shard;
    },
    reader() {
      let last: { number: number; stored: Shard | undefined } | undefined;
      return (file, filed) => {
        if (filed.record) return filed.record;
        const number = shardNumber(file);
        if (last?.number !== number) last = { number, stored: readStored(number) };
        const record = storedRecord(last.stored, file, filed);
        if (record) return record;
        shards.clear();
        heldBytes.clear();
        throw new WaymarkError("storage", "The stored index changed while it was being read.", { hint: "Ask again." });
      };
    },
    save(number) {
      const shard = shards.get(number);
      if (!shard) return;
      const stored = heldBytes.has(number) ? undefined : readStored(number);
      for (const [file, filed] of shard) filed.record ??= storedRecord(stored, file, filed);
      const bytes = packShard(shard);
      if (disk.writeBytes(shardKey(number), bytes)) holdIfRoom(number, shard, bytes.length);
    },
  };
}
