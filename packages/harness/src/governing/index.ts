// For the page that `waymark ui` serves, and no promise to anyone else: what a person sees and changes there, as data.
export { KINDS } from "@x/memory-governance";
export { answerMany, inboxPage, undoAnswers } from "../features/governing/answers.ts";
export { billOverview } from "../features/governing/bill.ts";
export { captureBeside, conversationDetails } from "../features/governing/conversations.ts";
export { type Draft, tryDraft } from "../features/governing/drafts.ts";
export { changeRecord, findRecords, purgePreview, recordDetails } from "../features/governing/records.ts";
export { trustFiles, waitingFiles } from "../features/governing/shared-files.ts";
export { tryOut } from "../features/governing/try-out.ts";
export type { WiredLibraries } from "../libraries/libraries.ts";
