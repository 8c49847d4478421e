// The policy without the shell parser, for a quick start. For Waymark's own packages, and no promise to anyone else.
export { loadPolicy, policyDirs } from "./policy.ts";
