import { checkCodex } from "@x/codex";
import { plural } from "@x/core";
import type { Finding } from "@x/harness";
import { checkUp } from "@x/harness/internal";
import { checkPi } from "@x/pi";
import { command } from "../framework/command.ts";
import { packageDir } from "./hosts/package-dir.ts";

function describe({ ok, what, mend }: Finding): string {
  return `${!ok ? "FAULT" : mend ? "note " : "ok   "}  ${what}${mend ? `\n       → ${mend}` : ""}`;
}

export default command({
  summary: "Check the stores, the hosts, the sandbox and the language servers, and say how to mend each finding.",
  effect: "reads",
  details: "It changes nothing, and exits 1 if there is a fault.",
  example: "waymark doctor",
  async run({ libraries, workspace, env }) {
    const hosts = { env, cwd: workspace.cwd, packageDir: packageDir() };
    const items = [...(await checkUp(libraries)), ...checkPi(hosts), ...(await checkCodex(hosts))];
    const faults = items.filter(({ ok }) => !ok).length;
    const text = [...items.map(describe), faults > 0 ? `${plural(faults, "fault")}.` : "No faults."].join("\n");
    return { data: { items, omitted: 0 }, text, exitCode: faults > 0 ? 1 : 0 };
  },
});
