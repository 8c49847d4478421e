/** How many newlines the bytes hold. Four bytes are tested at a time, since every byte of output passes here. */
export function countNewlines(bytes: Uint8Array): number {
  const lead = Math.min(bytes.length, -bytes.byteOffset & 3);
  const size = (bytes.length - lead) >> 2;
  let count = 0;
  if (size > 0) {
    const words = new Int32Array(bytes.buffer, bytes.byteOffset + lead, size);
    for (let at = 0; at < size; at++) {
      const word = (words[at] as number) ^ 0x0a0a0a0a;
      const zeros = ~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word | 0x7f7f7f7f);
      count += Math.imul(zeros >>> 7, 0x01010101) >>> 24;
    }
  }
  for (let at = 0; at < lead; at++) if (bytes[at] === 10) count++;
  for (let at = lead + size * 4; at < bytes.length; at++) if (bytes[at] === 10) count++;
  return count;
}
