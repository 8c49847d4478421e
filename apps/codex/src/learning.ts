import type { LentModel } from "@x/harness";

/** Each call carries what is left of Codex's own prompt, so automatic runs keep apart and cover more at once. */
export const CODEX_LEARNING: Omit<LentModel, "complete"> = { host: "codex", overheadTokens: 6000, gapMs: 30 * 60_000 };
