import { describeError, type Env, plural, WaymarkError } from "@x/core/internal";
import type { Finding } from "@x/harness";
import type { CheckRequest } from "@x/host-kit";
import { findPiInstallation, isFolder, type PiInstallation } from "./find.ts";
import { pi } from "./program.ts";

/** The first Pi with all of the extension API that Waymark is tested against. */
const OLDEST = { major: 1, minor: 10 };
const TWO_COPIES = "Only the first to load is used.";

function checkProgram(env: Env, wanted: boolean): Finding[] {
  let version: string;
  try {
    version = pi.run(["--version"], env).trim();
  } catch (error) {
    if (!(error instanceof WaymarkError)) throw error;
    return [wanted ? { ok: false, what: error.message, fix: error.hint } : { ok: true, what: error.message }];
  }
  const [major = 0, minor = 0] = /\d+\.\d+/.exec(version)?.[0].split(".").map(Number) ?? [];
  if (major < OLDEST.major || (major === OLDEST.major && minor < OLDEST.minor)) {
    const what = `Pi ${version} is older than ${OLDEST.major}.${OLDEST.minor}, which Waymark needs.`;
    return [{ ok: !wanted, what, fix: "Run `npm install -g @earendil-works/pi-coding-agent`." }];
  }
  const absent = { ok: true, what: `Pi ${version} runs, without Waymark.`, fix: "Run `waymark install pi`." };
  return [wanted ? { ok: true, what: `Pi ${version} runs.` } : absent];
}

function checkEntries(
  { entries, settings }: PiInstallation,
  packageDir: string | undefined,
  local: boolean,
): Finding[] {
  const reinstall = `Run \`waymark install pi${local ? " --local" : ""}\`, which leaves one entry, for this copy.`;
  const faults = entries
    .filter(({ broken }) => broken)
    .map(({ source, broken }) => ({ ok: false, what: `Pi's entry ${source} ${broken}.`, fix: reinstall }));
  const [first, ...others] = entries.filter(({ broken }) => !broken);
  if (!first) return faults;
  if (others.length > 0) {
    const what = `${settings} names Waymark ${plural(others.length + 1, "time")}. ${TWO_COPIES}`;
    return [...faults, { ok: false, what, fix: reinstall }];
  }
  const what = `Pi loads Waymark from ${first.source}${local ? ", in this project" : ""}.`;
  if (!packageDir || isFolder(first, packageDir)) return [...faults, { ok: true, what }];
  return [...faults, { ok: true, what, fix: `That is another copy than this command's. ${reinstall}` }];
}

/** Pi loads one folder once, whichever settings name it. */
function checkBoth(user: PiInstallation, project: PiInstallation): Finding[] {
  const [theirs, own] = [user, project].map(({ entries }) => entries.find(({ broken }) => !broken));
  if (!theirs || !own || theirs.source === own.source || isFolder(own, theirs.source)) return [];
  const what = `This project's settings and your own name different copies of Waymark. ${TWO_COPIES}`;
  return [{ ok: true, what, fix: "Take one out, with `waymark uninstall pi` or `waymark uninstall pi --local`." }];
}

/** Findings on Pi, and on Waymark's entries in the user's and the project's settings. */
export function checkPi({ env, cwd, packageDir }: CheckRequest): Finding[] {
  let user: PiInstallation;
  let project: PiInstallation | undefined;
  try {
    user = findPiInstallation(env);
    project = cwd === undefined ? undefined : findPiInstallation(env, cwd);
  } catch (error) {
    const what = error instanceof WaymarkError ? error.message : describeError(error);
    return [{ ok: false, what, fix: "Fix that file." }];
  }
  const wanted = user.entries.length > 0 || Boolean(project?.entries.length);
  const ofProject = project ? [...checkEntries(project, packageDir, true), ...checkBoth(user, project)] : [];
  return [...checkProgram(env, wanted), ...checkEntries(user, packageDir, false), ...ofProject];
}
