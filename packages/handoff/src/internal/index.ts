// For Waymark's own packages, and no promise to anyone else.

export { tokensLeft } from "../history/choose.ts";
export { givesLastingResult, isInstructionFile } from "../history/instructions.ts";
export { carriedText, spokenText, tokensOfMessage } from "../history/messages.ts";
export { FRESH_START_TOKENS, USUAL_CACHE } from "../history/prices.ts";
export { findQuotes } from "../history/quotes.ts";
export { refileBackup } from "../moving.ts";
export { eraseDiscardedPages } from "../notebook/files.ts";
export { searchPages } from "../notebook/search.ts";
export { summariseRequests } from "../requests/render.ts";
export { kindOfMessage } from "../requests/wording.ts";
