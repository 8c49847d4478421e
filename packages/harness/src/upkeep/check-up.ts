import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { describeError, describeProblems, type LogProblem, loadConfig, plural, readGit, shellQuote } from "@x/core";
import type { Wiring } from "../libraries.ts";

/** One thing that was checked. `mend` says what to do about it; on a finding that is `ok`, it is only advice. */
export interface Finding {
  ok: boolean;
  what: string;
  mend?: string;
}

type Check = (wiring: Wiring) => Promise<Finding[]>;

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
        mend: "Point WAYMARK_HOME at a folder that you can write.",
      },
    ];
  }
  const open = existing === dir && process.platform !== "win32" && (statSync(dir).mode & 0o077) !== 0;
  return [
    {
      ok: true,
      what: `The home is ${dir}${open ? ", which other users can enter" : ""}.`,
      mend: open ? `chmod 700 ${shellQuote(dir)}` : undefined,
    },
  ];
};

const git: Check = async ({ workspace }) => {
  if (!workspace.git)
    return [
      {
        ok: true,
        what: "This folder is not in git, so runs get no snapshot.",
        mend: "Run `git init` to have stale passes and earlier fixes noticed.",
      },
    ];
  const works = readGit(workspace.root, ["rev-parse", "--git-dir"]) !== undefined;
  return works
    ? []
    : [
        {
          ok: false,
          what: "git cannot read this repository.",
          mend: "Install git, or run `git status` to see what it objects to.",
        },
      ];
};

const settings: Check = async ({ workspace }) => {
  const { problems, untrusted } = await loadConfig(workspace);
  const findings = problems.map((what): Finding => ({ ok: false, what, mend: "Correct that file." }));
  if (untrusted)
    findings.push({
      ok: true,
      what: `${untrusted.name} sets ${untrusted.keys.join(", ")}, which are not applied.`,
      mend: "Read and accept it with `waymark trust`.",
    });
  return findings.length > 0 ? findings : [{ ok: true, what: "The settings are valid." }];
};

const captures: Check = async (wiring) => {
  const { checked, problems } = await (await wiring.captures()).verify();
  if (problems.length === 0) return [{ ok: true, what: `${plural(checked, "capture")}, none damaged.` }];
  const ids = problems.slice(0, 20).map(({ id }) => id);
  return [
    {
      ok: false,
      what: `${problems.length} of ${plural(checked, "capture")} cannot be read.`,
      mend: `waymark out forget ${ids.join(" ")}`,
    },
  ];
};

function ofLog(what: string, problems: readonly LogProblem[]): Finding {
  if (problems.length === 0) return { ok: true, what };
  return {
    ok: false,
    what: `${what} ${describeProblems(problems).replaceAll("\n", " ")}`,
    mend: "Everything else loads. With no agent running, correct or delete those lines.",
  };
}

const memory: Check = async (wiring) => {
  const store = await wiring.memory();
  const { records, inbox } = await store.stats();
  const arrived = store.arrivals().files.length + (await wiring.decisions()).arrivals().files.length;
  const shared = {
    ok: true,
    what: `${plural(arrived, "shared file")} withheld from prompts.`,
    mend: "Read and accept them with `waymark trust`.",
  };
  return [
    ofLog(`Memory has ${plural(records, "record")}, and ${inbox} in the inbox.`, store.problems()),
    ...(arrived > 0 ? [shared] : []),
  ];
};

const decisions: Check = async (wiring) => {
  const store = await wiring.decisions();
  return [ofLog(`${plural(store.list().items.length, "decision")}.`, store.problems())];
};

const handoffs: Check = async (wiring) => {
  const store = wiring.workspace.identified ? await wiring.handoffs() : undefined;
  return [ofLog(`${plural(store?.list().length ?? 0, "saved handoff")}.`, store?.problems() ?? [])];
};

const sandbox: Check = async (wiring) => {
  const status = (await wiring.guard()).status();
  const mend =
    status.mode === "best-effort" && process.platform === "linux"
      ? "Install bubblewrap, and allow user namespaces."
      : undefined;
  return [{ ok: true, what: (await import("@x/policy")).describeGuard(status), mend }];
};

const servers: Check = async (wiring) => {
  const all = (await import("@x/nav")).findServers({ servers: (await wiring.config()).nav?.servers, env: wiring.env });
  const configured = Object.keys((await wiring.config()).nav?.servers ?? {});
  const lost = all.filter(({ language, command }) => !command && configured.includes(language));
  const found = all.filter(({ command }) => command).map(({ language }) => language);
  return [
    ...lost.map(({ language, tried }) => ({
      ok: false,
      what: `The ${language} server (${tried.join(", ")}) was not found.`,
      mend: `Install it, or correct nav.servers.${language}.`,
    })),
    {
      ok: true,
      what: `Language servers: ${found.join(", ") || "none"}. In other languages, definitions and references are approximate.`,
      mend: found.length === 0 ? "`waymark nav servers` lists the programs that are looked for." : undefined,
    },
  ];
};

/** A check that cannot even run, as on a store in a newer format, is a finding too. */
export async function checkUp(wiring: Wiring): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const check of [home, git, settings, captures, memory, decisions, handoffs, sandbox, servers]) {
    try {
      findings.push(...(await check(wiring)));
    } catch (error) {
      const [what = "", ...mend] = describeError(error).split("\n");
      findings.push({ ok: false, what, mend: mend.join(" ") || "Check that path and its permissions." });
    }
  }
  return findings;
}
