export { createAnchorChecker, fingerprintTarget, makeAnchor } from "./anchors.ts";
export { suggestAnchors } from "./suggest.ts";
