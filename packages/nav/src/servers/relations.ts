/** What can be looked up about a name. */
export const RELATIONS = [
  "definition",
  "references",
  "implementation",
  "type-definition",
  "hover",
  "callers",
  "callees",
  "supertypes",
  "subtypes",
] as const;

/** One of `RELATIONS`. */
export type Relation = (typeof RELATIONS)[number];
