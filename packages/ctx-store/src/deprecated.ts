// The names of the first release, for programs that were written against it.
import { openCaptures } from "./capture-store.ts";
import { renderDiff } from "./retrieve/diff.ts";
import { renderCapture, renderCaptures, renderRecap } from "./retrieve/history.ts";
import { renderListing } from "./retrieve/listing.ts";
import { renderTransformed } from "./retrieve/transform.ts";

/** @deprecated Use `openCaptures`. */
export const createCaptureStore: typeof openCaptures = openCaptures;
/** @deprecated Use `renderCapture`. */
export const formatCapture: typeof renderCapture = renderCapture;
/** @deprecated Use `renderCaptures`. */
export const formatCaptures: typeof renderCaptures = renderCaptures;
/** @deprecated Use `renderDiff`. */
export const formatDiff: typeof renderDiff = renderDiff;
/** @deprecated Use `renderListing`. */
export const formatListing: typeof renderListing = renderListing;
/** @deprecated Use `renderRecap`. */
export const formatRecap: typeof renderRecap = renderRecap;
/** @deprecated Use `renderTransformed`. */
export const formatTransformed: typeof renderTransformed = renderTransformed;
