import { fileURLToPath } from "node:url";

/** The bundled program that supervises a background command. */
export function supervisorProgram(): string {
  return fileURLToPath(new URL("../assets/supervisor/supervisor.mjs", import.meta.url));
}
