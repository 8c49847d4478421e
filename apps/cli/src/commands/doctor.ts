import { plural } from "@x/core";
import { createHarness, type Finding } from "@x/harness";
import { command } from "../framework/command.ts";

function describe({ ok, what, mend }: Finding): string {
  return `${!ok ? "FAULT" : mend ? "note " : "ok   "}  ${what}${mend ? `\n       → ${mend}` : ""}`;
}

export default command({
  summary: "Check the stores, the hosts, the sandbox and the language servers, and say how to mend each finding.",
  details: "It changes nothing, and exits 1 if there is a fault.",
  example: "waymark doctor",
  async run({ workspace }) {
    const harness = createHarness({ cwd: workspace.cwd, home: workspace.home, ownProcess: true });
    const items = await harness.checkUp();
    await harness.close();
    const faults = items.filter(({ ok }) => !ok).length;
    const text = [...items.map(describe), faults > 0 ? `${plural(faults, "fault")}.` : "No faults."].join("\n");
    return { data: { items, omitted: 0 }, text, exitCode: faults > 0 ? 1 : 0 };
  },
});
