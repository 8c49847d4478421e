const OUR_BLOCK = /<(waymark-[\w-]+)[^<>]{0,400}>[\s\S]*?(?:<\/\1>|$)/g;

/** Text without the blocks that Waymark put in it. One that was cut short runs to the end. */
export function withoutOurBlocks(text: string): string {
  return text.replace(OUR_BLOCK, "");
}
