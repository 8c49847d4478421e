import { findAsset } from "@x/core/internal";

/** The bundled program that supervises a background command. */
export function supervisorProgram(assets?: string): string {
  return findAsset("supervisor/supervisor.mjs", { assets, moduleUrl: import.meta.url });
}

/** The bundled module that keeps a Node child's output from being lost in Codex's sandbox. */
export function socketOutputModule(assets?: string): string {
  return findAsset("supervisor/socket-output.cjs", { assets, moduleUrl: import.meta.url });
}
