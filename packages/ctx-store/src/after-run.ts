// All that is done with captures after their run. It is loaded as one, since each part loaded apart splits a bundle into more files.

export { anchorChecker, anchorTo, cite } from "./retrieve/cite.ts";
export { diff } from "./retrieve/diff.ts";
export { list, recap } from "./retrieve/history.ts";
export { searchLines } from "./retrieve/search.ts";
export { searchAll } from "./retrieve/search-all.ts";
export { secretsOf } from "./retrieve/secrets.ts";
export { show } from "./retrieve/show.ts";
export { answerStored } from "./retrieve/stored-answer.ts";
export { transform } from "./retrieve/transform.ts";
export { cancel, watch } from "./run/watch.ts";
export { forget, pruneAll, verify } from "./store/upkeep.ts";
