// What a capture must remember, so that any part of it can be masked later without the rest.
import { isDistinctive, secretValuesIn, settingsFilesBelow, testsQuotedIn } from "@x/core/internal";
import type { Purpose } from "../command/purpose.ts";
import { maskerOf } from "../retrieve/masker.ts";
import type { Stored } from "../store/record.ts";

const MAX_VALUES = 500;

/** The distinctive values that are masked in a stretch of a capture. Notes the tests whose own lines need no mask. */
function valuesMaskedIn(stored: Stored, text: string): string[] {
  let secrets = maskerOf(stored).find(text);
  const tests = stored.isData ? [] : testsQuotedIn(text, secrets, stored.capture.root);
  if (tests.length > 0) {
    stored.paths = [...new Set([...(stored.paths ?? []), ...tests])];
    secrets = maskerOf(stored).find(text);
  }
  return secrets.flatMap(({ start, end }) => text.slice(start, end).split(/\s*\n\s*/)).filter(isDistinctive);
}

/** Notes the secrets of the files that a command read, and those that its `start` shows to be secrets. */
export function noteSecrets(
  stored: Stored,
  { readsUnnamed }: Purpose,
  start: Buffer,
  inherited: readonly string[],
): void {
  const { capture, paths = [] } = stored;
  const text = start.toString();
  const isWhole = start.length >= capture.bytes;
  const unnamed = readsUnnamed && text ? secretValuesIn(settingsFilesBelow(capture.cwd)).filter(isDistinctive) : [];
  const known = [...inherited, ...secretValuesIn(paths), ...unnamed];
  const present = known.filter((value) => !isWhole || text.includes(value));
  const values = new Set([...present, ...(text ? valuesMaskedIn(stored, text) : [])]);
  stored.secrets = values.size > 0 ? [...values].slice(0, MAX_VALUES) : undefined;
}
