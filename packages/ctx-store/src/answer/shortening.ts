// The ways to shorten a long output. They are loaded as one, since each part loaded apart splits a bundle into more files.
export { describeChange } from "../rerun/change.ts";
export { compareRuns } from "../rerun/compare.ts";
export { digest } from "./digest.ts";
export { firstPage } from "./page.ts";
