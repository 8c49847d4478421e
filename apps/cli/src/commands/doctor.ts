import { checkCodex } from "@x/codex";
import { plural } from "@x/core";
import { createHarness, type Finding } from "@x/harness";
import { checkPi } from "@x/pi";
import { command } from "../framework/command.ts";
import { packageDir } from "./hosts/package-dir.ts";

function describe({ ok, what, mend }: Finding): string {
  return `${!ok ? "FAULT" : mend ? "note " : "ok   "}  ${what}${mend ? `\n       → ${mend}` : ""}`;
}

export default command({
  summary: "Check the stores, the hosts, the sandbox and the language servers, and say how to mend each finding.",
  details: "It changes nothing, and exits 1 if there is a fault.",
  example: "waymark doctor",
  async run({ workspace, env }) {
    const harness = createHarness({ cwd: workspace.cwd, home: workspace.home, ownProcess: true });
    const hosts = { env, cwd: workspace.cwd, packageDir: packageDir() };
    const items = [...(await harness.checkUp()), ...checkPi(hosts), ...(await checkCodex(hosts))];
    await harness.close();
    const faults = items.filter(({ ok }) => !ok).length;
    const text = [...items.map(describe), faults > 0 ? `${plural(faults, "fault")}.` : "No faults."].join("\n");
    return { data: { items, omitted: 0 }, text, exitCode: faults > 0 ? 1 : 0 };
  },
});
