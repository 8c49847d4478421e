export * from "./cli.ts";
export * from "./conformance.ts";
export * from "./hosts/index.ts";
export * from "./scratch.ts";
