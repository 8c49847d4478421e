// Nothing in this folder imports vitest: benchmarks load it too, through bench/hosts.mjs.
export * from "./chat-model.ts";
export * from "./claude.ts";
export * from "./claude-stream.ts";
export * from "./codex.ts";
export * from "./codex-server.ts";
export * from "./install.ts";
export { skipHost } from "./install.ts";
export * from "./messages-model.ts";
export * from "./pi.ts";
export * from "./pi-rpc.ts";
export * from "./postgres.ts";
export * from "./responses-model.ts";
