import { fileURLToPath } from "node:url";

/** The bundled program that supervises a background command. */
export function supervisorProgram(): string {
  return fileURLToPath(new URL("../assets/supervisor/supervisor.mjs", import.meta.url));
}

/** The bundled module that keeps a Node child's output from being lost in Codex's sandbox. */
export function socketOutputModule(): string {
  return fileURLToPath(new URL("../assets/supervisor/socket-output.cjs", import.meta.url));
}
