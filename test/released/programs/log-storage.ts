import type { LogStorage } from "@x/core";

/** A user's own storage, which has the released members and no others. */
export class BufferStorage implements LogStorage {
  readonly name: string = "buffer";
  private bytes: Buffer = Buffer.alloc(0);
  private writes = 0;

  append(text: string): void {
    this.bytes = Buffer.concat([this.bytes, Buffer.from(text)]);
    this.writes++;
  }
  read(): Buffer {
    return Buffer.from(this.bytes);
  }
  stamp(): string {
    return String(this.writes);
  }
  blank(ranges: ReadonlyArray<readonly [number, number]>): void {
    for (const [start, end] of ranges) this.bytes.fill(" ", start, end);
    this.writes++;
  }
}
