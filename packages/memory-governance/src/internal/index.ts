// For Waymark's own packages, and no promise to anyone else.
export { findRules, type StatedRule } from "../english/find-rules.ts";
