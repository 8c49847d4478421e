// What the status that a decision had in its source means here.

const NEVER_TAKEN =
  "proposed|proposal|draft|pending|rejected|declined|withdrawn|abandoned|cancell?ed|deferred|postponed|on[ -]hold|(?:in|under) (?:review|discussion)|review|open|tbd|wip|not (?:yet )?(?:accepted|approved|adopted)";
const GIVEN_UP = "deprecated|super[sc]eded|replaced|reverted|reversed|revoked|rescinded|retired|obsoleted?";
const IN_FORCE = "accepted|approved|adopted|agreed|decided|implemented|merged|active|final|done";

/** Every status word that is known, as part of a regular expression. */
export const STATUS_WORDS: string = `${NEVER_TAKEN}|${GIVEN_UP}|${IN_FORCE}`;

const WAS_NEVER_TAKEN = new RegExp(`^\\W*(?:${NEVER_TAKEN})\\b`, "i");
const IS_INACTIVE = new RegExp(`^\\W*(?:${NEVER_TAKEN}|${GIVEN_UP})\\b(?! (?:in part|partly|partially))`, "i");

/** Whether a status says that the decision was never in force, and so replaced nothing. */
export function wasNeverTaken(status = ""): boolean {
  return WAS_NEVER_TAKEN.test(status);
}

/** Whether a status says that the decision is not in force. One that is superseded only in part still is. */
export function isInactive(status = ""): boolean {
  return IS_INACTIVE.test(status);
}
