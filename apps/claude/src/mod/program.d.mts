// `install` writes this module beside the mod.

/** How to start the hook's program, less the event's name. */
export const argv: readonly string[];
export const env: Record<string, string>;
