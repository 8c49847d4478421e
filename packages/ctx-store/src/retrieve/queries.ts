// Everything that reads captures back. It is loaded as one, since each part loaded apart splits a bundle into more files.
export { anchorChecker, anchorTo, cite } from "./cite.ts";
export { diff } from "./diff.ts";
export { list, recap } from "./history.ts";
export { searchWords } from "./ranked.ts";
export { searchLines } from "./search.ts";
export { searchAll } from "./search-all.ts";
export { secretsOf } from "./secrets.ts";
export { show } from "./show.ts";
export { answerStored } from "./stored-answer.ts";
export { transform } from "./transform.ts";
