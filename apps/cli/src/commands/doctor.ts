import { plural } from "@x/core/internal";
import type { Finding } from "@x/harness";
import { checkLearning, checkUp } from "@x/harness/internal";
import { command } from "../framework/command.ts";
import { ADAPTERS, lentModels } from "./hosts/adapters.ts";
import { packageDir } from "./hosts/package-dir.ts";

function describe({ ok, what, fix }: Finding): string {
  return `${!ok ? "FAULT" : fix ? "note " : "ok   "}  ${what}${fix ? `\n       → ${fix}` : ""}`;
}

export default command({
  summary: "Check the stores, the hosts, the sandbox and the language servers, and say how to fix each finding.",
  effect: "reads",
  details: "It changes nothing, and exits 1 if there is a fault.",
  example: "waymark doctor",
  async run({ libraries, workspace, env }) {
    const request = { env, cwd: workspace.cwd, packageDir: packageDir() };
    const items = [...(await checkUp(libraries))];
    // Settings that cannot be read are a fault above.
    items.push(...(await checkLearning(libraries, lentModels(env)).catch(() => [])));
    for (const adapter of ADAPTERS) items.push(...(await adapter.check(request)));
    const faults = items.filter(({ ok }) => !ok).length;
    const text = [...items.map(describe), faults > 0 ? `${plural(faults, "fault")}.` : "No faults."].join("\n");
    return { data: { items, omitted: 0 }, text, exitCode: faults > 0 ? 1 : 0 };
  },
});
