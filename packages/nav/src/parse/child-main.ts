// The program that parses on behalf of a host. It ends when its channel closes, so it cannot outlive the host.
import { fileURLToPath } from "node:url";
import { WaymarkError } from "@x/core";
import type { Answer } from "./child.ts";
import { type ParseRequest, readInProcess } from "./reader.ts";

const reader = readInProcess(fileURLToPath(new URL(".", import.meta.url)));

process.on("message", async ({ id, request }: { id: number; request: ParseRequest }) => {
  let answer: Answer;
  try {
    answer = { id, structure: await (await reader).read(request) };
  } catch (error) {
    const { code, hint } = error instanceof WaymarkError ? error : { code: "unavailable" as const, hint: undefined };
    answer = { id, error: { code, hint, message: (error as Error).message } };
  }
  if (process.connected) process.send?.(answer);
});
