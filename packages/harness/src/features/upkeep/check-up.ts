import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import {
  describeError,
  describeProblems,
  type LogProblem,
  loadConfig,
  plural,
  readGit,
  shellQuote,
} from "@x/core/internal";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { findStrandedState } from "./stranded.ts";

/** One thing that was checked. `fix` says what to do about it; on a finding that is `ok`, it is only advice. */
export interface Finding {
  ok: boolean;
  what: string;
  fix?: string;
}

type Check = (libraries: WiredLibraries) => Promise<Finding[]>;

const home: Check = async ({ workspace: { home: dir } }) => {
  let existing = dir;
  while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing);
  try {
    if (!statSync(existing).isDirectory()) throw new Error(`${existing} is not a folder`);
    accessSync(existing, constants.W_OK);
  } catch (error) {
    return [
      {
        ok: false,
        what: `The home ${dir} cannot be written: ${(error as Error).message}.`,
        fix: "Point WAYMARK_HOME at a folder that you can write.",
      },
    ];
  }
  const open = existing === dir && process.platform !== "win32" && (statSync(dir).mode & 0o077) !== 0;
  return [
    {
      ok: true,
      what: `The home is ${dir}${open ? ", which other users can enter" : ""}.`,
      fix: open ? `chmod 700 ${shellQuote(dir)}` : undefined,
    },
  ];
};

const git: Check = async ({ workspace }) => {
  if (!workspace.git)
    return [
      {
        ok: true,
        what: "This folder is not in git, so runs get no snapshot.",
        fix: "Run `git init` to have stale passes and earlier fixes noticed.",
      },
    ];
  const works = readGit(workspace.root, ["rev-parse", "--git-dir"]) !== undefined;
  return works
    ? []
    : [
        {
          ok: false,
          what: "git cannot read this repository.",
          fix: "Install git, or run `git status` to see what it objects to.",
        },
      ];
};

const settings: Check = async ({ workspace }) => {
  const { problems, untrusted } = await loadConfig(workspace);
  const findings = problems.map((what): Finding => ({ ok: false, what, fix: "Correct that file." }));
  if (untrusted)
    findings.push({
      ok: true,
      what: `${untrusted.name} sets ${untrusted.keys.join(", ")}, which are not applied.`,
      fix: "Read and accept it with `waymark trust`.",
    });
  return findings.length > 0 ? findings : [{ ok: true, what: "The settings are valid." }];
};

const captures: Check = async (libraries) => {
  const { checked, problems } = await (await libraries.captures()).verify();
  if (problems.length === 0) return [{ ok: true, what: `${plural(checked, "capture")}, none damaged.` }];
  const ids = problems.slice(0, 20).map(({ id }) => id);
  return [
    {
      ok: false,
      what: `${problems.length} of ${plural(checked, "capture")} cannot be read.`,
      fix: `waymark out forget ${ids.join(" ")}`,
    },
  ];
};

function ofLog(what: string, problems: readonly LogProblem[]): Finding {
  if (problems.length === 0) return { ok: true, what };
  const isTorn = problems.every(({ reason }) => reason === "not valid JSON");
  return {
    ok: false,
    what: `${what} ${describeProblems(problems).replaceAll("\n", " ")}`,
    fix: isTorn
      ? "Everything else loads. `waymark memory prune` moves those lines to a .damaged file beside the log."
      : "Everything else loads. With no agent running, correct or delete those lines.",
  };
}

const memory: Check = async (libraries) => {
  const store = await libraries.memory();
  const { records, inbox } = await store.stats();
  const arrived = store.arrivals().files.length + (await libraries.decisions()).arrivals().files.length;
  const shared = {
    ok: true,
    what: `${plural(arrived, "shared file")} withheld from prompts.`,
    fix: "Read and accept them with `waymark trust`.",
  };
  return [
    ofLog(`Memory has ${plural(records, "record")}, and ${inbox} in the inbox.`, store.problems()),
    ...(arrived > 0 ? [shared] : []),
  ];
};

const decisions: Check = async (libraries) => {
  const store = await libraries.decisions();
  return [ofLog(`${plural(store.list().items.length, "decision")}.`, store.problems())];
};

const handoffs: Check = async (libraries) => {
  const store = libraries.workspace.identified ? await libraries.handoffs() : undefined;
  return [ofLog(`${plural(store?.list().length ?? 0, "saved handoff")}.`, store?.problems() ?? [])];
};

const sandbox: Check = async (libraries) => {
  const status = (await libraries.guard()).status();
  const fix =
    status.mode === "best-effort" && process.platform === "linux"
      ? "Install bubblewrap, and allow user namespaces."
      : undefined;
  const what =
    status.mode === "best-effort"
      ? `Read-only mode has no sandbox here (${status.why}). When it is on, only commands that are known to read may run.`
      : `Read-only mode, when it is on, is enforced by the ${status.mode} sandbox.`;
  return [{ ok: true, what, fix }];
};

const servers: Check = async (libraries) => {
  const all = (await import("@x/nav")).findServers({
    servers: (await libraries.config()).nav?.servers,
    env: libraries.env,
    root: libraries.workspace.root,
  });
  const configured = Object.keys((await libraries.config()).nav?.servers ?? {});
  const lost = all.filter(({ language, command }) => !command && configured.includes(language));
  const found = all.filter(({ command }) => command).map(({ language }) => language);
  return [
    ...lost.map(({ language, tried }) => ({
      ok: false,
      what: `The ${language} server (${tried.join(", ")}) was not found.`,
      fix: `Install it, or correct nav.servers.${language}.`,
    })),
    {
      ok: true,
      what: `Language servers: ${found.join(", ") || "none"}. In other languages, definitions and references are approximate.`,
      fix: found.length === 0 ? "`waymark nav servers` lists the programs that are looked for." : undefined,
    },
  ];
};

/** A check that cannot even run, as on a store in a newer format, is a finding too. */
export async function checkUp(libraries: WiredLibraries): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const check of [
    home,
    git,
    settings,
    captures,
    memory,
    decisions,
    handoffs,
    findStrandedState,
    sandbox,
    servers,
  ]) {
    try {
      findings.push(...(await check(libraries)));
    } catch (error) {
      const [what = "", ...fix] = describeError(error).split("\n");
      findings.push({ ok: false, what, fix: fix.join(" ") || "Check that path and its permissions." });
    }
  }
  return findings;
}
