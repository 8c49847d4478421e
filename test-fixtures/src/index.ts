export * from "./cli.ts";
export * from "./hosts/index.ts";
export * from "./scratch.ts";
