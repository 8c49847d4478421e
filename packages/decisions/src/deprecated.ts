import { renderConflict, renderDecisionLine } from "./render.ts";

/** @deprecated Use `renderDecisionLine`. */
export const decisionLine: typeof renderDecisionLine = renderDecisionLine;

/** @deprecated Use `renderConflict`. */
export const describeConflict: typeof renderConflict = renderConflict;
