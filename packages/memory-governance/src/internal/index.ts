// For Waymark's own packages, and no promise to anyone else.

export { fromParts, partsOf } from "../enforce/enforcement.ts";
export { findRules, type StatedRule } from "../english/find-rules.ts";
export { describeEvent } from "../render/records.ts";
