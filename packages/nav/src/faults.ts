import { WaymarkError } from "@x/core";

/** A fault of the parser's process or of ripgrep. It says nothing about the file in hand, so it is never passed over. */
export class ToolFault extends WaymarkError {}

/** Whether an error says that one file cannot be read or parsed, so that work on the others can go on. */
export function isFileFault(error: unknown): error is WaymarkError {
  return error instanceof WaymarkError && error.code !== "usage" && !(error instanceof ToolFault);
}

/** For `catch`: gives nothing for a fault of one file, and throws any other error again. */
export function unlessFileFault(error: unknown): undefined {
  if (isFileFault(error)) return undefined;
  throw error;
}
