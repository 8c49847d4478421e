import { describeError, type Env, plural, WaymarkError } from "@x/core";
import type { Finding } from "@x/harness";
import { findPiInstallation, isFolder, type PiInstallation } from "./find.ts";
import { runPi } from "./program.ts";

/** The first Pi with all of the extension API that Waymark is tested against. */
const OLDEST = { major: 1, minor: 10 };
const REINSTALL = "Run `waymark install pi`, which leaves one entry, for this copy.";

function checkProgram(env: Env, wanted: boolean): Finding[] {
  let version: string;
  try {
    version = runPi(["--version"], env).trim();
  } catch (error) {
    if (!(error instanceof WaymarkError)) throw error;
    return [wanted ? { ok: false, what: error.message, mend: error.hint } : { ok: true, what: error.message }];
  }
  const [major = 0, minor = 0] = /\d+\.\d+/.exec(version)?.[0].split(".").map(Number) ?? [];
  if (major < OLDEST.major || (major === OLDEST.major && minor < OLDEST.minor)) {
    const what = `Pi ${version} is older than ${OLDEST.major}.${OLDEST.minor}, which Waymark needs.`;
    return [{ ok: !wanted, what, mend: "Run `npm install -g @earendil-works/pi-coding-agent`." }];
  }
  const absent = { ok: true, what: `Pi ${version} runs, without Waymark.`, mend: "Run `waymark install pi`." };
  return [wanted ? { ok: true, what: `Pi ${version} runs.` } : absent];
}

function checkEntries({ entries, settings }: PiInstallation, packageDir: string | undefined): Finding[] {
  const faults = entries
    .filter(({ broken }) => broken)
    .map(({ source, broken }) => ({ ok: false, what: `Pi's entry ${source} ${broken}.`, mend: REINSTALL }));
  const [first, ...others] = entries.filter(({ broken }) => !broken);
  if (!first) return faults;
  if (others.length > 0) {
    const what = `${settings} names Waymark ${plural(others.length + 1, "time")}, and Pi does not start with two copies.`;
    return [...faults, { ok: false, what, mend: REINSTALL }];
  }
  const what = `Pi loads Waymark from ${first.source}.`;
  if (!packageDir || isFolder(first, packageDir)) return [...faults, { ok: true, what }];
  return [...faults, { ok: true, what, mend: `That is another copy than this command's. ${REINSTALL}` }];
}

/**
 * Findings on Pi and on Waymark's entries in its settings. It changes nothing, and having no Pi is not a fault.
 * `packageDir` is the folder of the Waymark that asks.
 */
export function checkPi({ env = process.env, packageDir }: { env?: Env; packageDir?: string } = {}): Finding[] {
  let installation: PiInstallation;
  try {
    installation = findPiInstallation(env);
  } catch (error) {
    const what = error instanceof WaymarkError ? error.message : describeError(error);
    return [{ ok: false, what, mend: "Mend that file." }];
  }
  return [...checkProgram(env, installation.entries.length > 0), ...checkEntries(installation, packageDir)];
}
