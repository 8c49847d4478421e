// Finding state that has lost its project, bringing it back, and parting a copy from its original.
export { adoptState, shareState, splitState } from "./move.ts";
export { copiesOf, findStranded, knownProjects, type StrandedState } from "./survey.ts";
