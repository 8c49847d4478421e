// For Waymark's own packages, and no promise to anyone else.
// It has the public names too, so that a file needs only one import.

export { isTurnedOff } from "../agent.ts";
export { isAnchoredIn } from "../anchor.ts";
export { checkAnchors, isAnchor } from "../anchor-check.ts";
export {
  type Backup,
  collectBackup,
  encodeBackup,
  type RestoredFile,
  readBackup,
  restoreBackup,
  writeBackup,
} from "../backup/backup.ts";
export { withDeadline } from "../deadline.ts";
export { errorCode } from "../errors.ts";
export { findAsset } from "../files/assets.ts";
export { isInside, pathFromRoot, realPathOf } from "../files/confine.ts";
export { writeDurably } from "../files/durable.ts";
export { writeOutputs } from "../files/outputs.ts";
export { findProgram, pathFolders } from "../files/programs.ts";
export { readBytesIfPresent, readIfPresent } from "../files/read.ts";
export { stateFile, sweepStateFiles } from "../files/state.ts";
export { readStdinBytes } from "../files/stdin.ts";
export { makePrivateDir, writeAtomically } from "../files/write.ts";
export { hashOf } from "../hash.ts";
export { newId, resolveId } from "../ids.ts";
export * from "../index.ts";
export { isReplicated } from "../log/erasures.ts";
export { describeProblems } from "../log/event-log.ts";
export { parseLine } from "../log/lines.ts";
export { stateLogStorage } from "../log/state-storage.ts";
export { synchronous } from "../log/synchronous.ts";
export { resultJson } from "../result-json.ts";
export { mergeRanked } from "../search/merge.ts";
export { toTerm } from "../search/terms.ts";
export { holdsSettings, kindOfFile } from "../secrets/files.ts";
export { testsQuotedIn } from "../secrets/fixtures.ts";
export { holdsMask, withMasks } from "../secrets/mask.ts";
export { createMasker, isDistinctive, type Masker } from "../secrets/masker.ts";
export { secretValuesIn, settingsFilesBelow, smallText } from "../secrets/on-disk.ts";
export { latestRevisions, openSharedFolder, type SharedFolder } from "../share/folder.ts";
export { CAPTURE_FILE, LAST_RUN_FILE, LEDGER_FILE, noteCaptureFolder } from "../stores/capture-folders.ts";
export { setAsideDamagedLines } from "../stores/damaged.ts";
export { erasedBackup, eraseEverywhere } from "../stores/erase.ts";
export { PURGED, passagesFrom, passagesOf } from "../stores/passages.ts";
export { preferSource } from "../target.ts";
export { bound, byteLength, clipWords, estimateTokens, formatBytes, plural } from "../text/bounded.ts";
export { encodingOf, looksBinary } from "../text/decode.ts";
export { escapeOwnTags, escapeRegExp, oneLine, shellQuote } from "../text/escape.ts";
export { htmlPage, PAGE_COLOURS } from "../text/page.ts";
export { compilePattern } from "../text/pattern.ts";
export { DAY_MS, formatAge, parseMoment } from "../time.ts";
export { asArguments } from "../tool-call.ts";
export { type Branches, type BranchReference, openBranches } from "../workspace/branches.ts";
export { findGit, readGitAsync } from "../workspace/git.ts";
export { branchAt } from "../workspace/past-branch.ts";
export { readPlaces } from "../workspace/places.ts";
export { copiedFrom, rootsOf, worktreesOf } from "../workspace/workspace.ts";
