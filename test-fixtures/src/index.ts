export * from "./cli.ts";
export * from "./scratch.ts";
