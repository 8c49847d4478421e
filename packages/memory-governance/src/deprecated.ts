import { renderRecordLine } from "./render/lines.ts";

/** @deprecated Use `renderRecordLine`. */
export const recordLine: typeof renderRecordLine = renderRecordLine;
