import { WaymarkError } from "@x/harness";

/** Whether a tool's error is Waymark's refusal of the call, so that nothing was run. */
export const isRefusal = (error: unknown): error is WaymarkError =>
  error instanceof WaymarkError && error.code === "refused";

export const refusal = (reason: string): WaymarkError => new WaymarkError("refused", reason);
