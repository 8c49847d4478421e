/** The longest text that `find` takes. */
export const MAX_FIND_TEXT: number = 256 << 10;
