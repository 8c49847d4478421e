import { assetPath } from "../assets.ts";
import type { Structure } from "../item.ts";
import type { CustomLanguage } from "../languages/language.ts";

/** One text to parse. */
export interface ParseRequest {
  language: string | CustomLanguage;
  text: string;
  fingerprints: boolean;
}

/** Parses code, here or in a child process. */
export interface SyntaxReader {
  read(request: ParseRequest): Promise<Structure>;
  close(): Promise<void>;
}

/** Where code is parsed. */
export type ParseMode = "child" | "in-process";

/**
 * Parses in this process, and turns off V8's optimising compiler for all WebAssembly in it. Left on, that compiler
 * spends seconds and gigabytes on some grammars, and Node waits for it at exit.
 */
export async function readInProcess(assets: string): Promise<SyntaxReader> {
  if (!process.versions.bun) {
    const v8 = process.getBuiltinModule("node:v8");
    v8.setFlagsFromString("--no-wasm-dynamic-tiering");
    v8.setFlagsFromString("--no-wasm-tier-up");
  }
  return (await import("./engine.ts")).createEngine(assets);
}

/** A reader that loads nothing until it is first used. */
export function createSyntaxReader(mode: ParseMode, assets?: string): SyntaxReader {
  let reader: Promise<SyntaxReader> | undefined;
  // Bun needs no flags, and a program compiled with it cannot start a script.
  const here = mode === "in-process" || process.versions.bun !== undefined;
  return {
    async read(request): Promise<Structure> {
      reader ??= here
        ? readInProcess(assetPath("", assets))
        : import("./child.ts").then((child) => child.readInChild(assets));
      return (await reader).read(request);
    },
    async close(): Promise<void> {
      const closing = reader;
      reader = undefined;
      await (await closing?.catch(() => undefined))?.close();
    },
  };
}
