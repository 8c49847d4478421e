/** A user's settings. Every key is optional, and each default belongs to the library that uses the setting. */
export interface Config {
  run?: {
    budget?: number;
    /** Regular expressions. A command that matches one is left alone. */
    passthrough?: string[];
    quotaBytes?: number;
    retentionDays?: number;
    maxCaptureBytes?: number;
  };
  nav?: {
    /** Language servers by language name, each a program and its arguments. */
    servers?: Record<string, { command: string[]; initializationOptions?: unknown }>;
  };
  memory?: {
    review?: "strict" | "tiered" | "auto";
    contextBudget?: number;
    noteDays?: number;
    workbook?: boolean;
    /** `false` stops learning from running by itself. */
    learn?: boolean;
    learnTokensPerDay?: number;
    /** The host whose model reads every conversation, whichever host had it. */
    learnWith?: "pi" | "codex" | "claude" | "mcp";
  };
  capture?: { enabled?: boolean; retentionDays?: number; maxRawMemories?: number; captureContext?: boolean };
  handoff?: {
    bands?: number[];
    maxChildren?: number;
    childTimeoutSeconds?: number;
    trimOldOutput?: boolean;
    foldTurns?: boolean;
    keepTools?: string[];
    keepPaths?: string[];
  };
  policy?: {
    readOnly?: boolean;
    /** Tools that only read although nothing says so, by name. `*` stands for anything. */
    readOnlyTools?: string[];
  };
  mcp?: { allowRun?: boolean };
  claude?: { slimPrompt?: boolean; foldWhenIdle?: boolean };
  /** Dollars for a million tokens, by model. They take the place of the bundled catalogue's. */
  prices?: Record<string, { input: number; output: number; cacheRead?: number; cacheWrite?: number }>;
}
