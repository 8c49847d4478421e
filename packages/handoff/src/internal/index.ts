// For Waymark's own packages, and no promise to anyone else.
export { carriedText, spokenText } from "../history/messages.ts";
export { findQuotes } from "../history/quotes.ts";
export { refileBackup } from "../moving.ts";
export { eraseDiscardedPages } from "../notebook/files.ts";
export { searchPages } from "../notebook/search.ts";
export { kindOfMessage } from "../requests/wording.ts";
