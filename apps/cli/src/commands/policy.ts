import { bound, estimateTokens } from "@x/core/internal";
import { loadPolicy, policyDirs } from "@x/policy";
import { command } from "../framework/command.ts";

export default command({
  summary: "Print the policy that the agent gets, or one of its modules",
  effect: "reads",
  details: "Your own standing.md, profile.md and modules/NAME.md go in the folders that --list names.",
  usage: "[MODULE]",
  arity: [0, 2],
  example: "waymark policy coding",
  options: {
    list: { help: "List the modules, and where your own files go" },
    tools: { value: "A,B", help: 'Print it for a host that has only these tools; "" for a shell alone' },
  },
  list: true,
  run(call) {
    const dirs = policyDirs(call.workspace);
    const policy = loadPolicy({ dirs, tools: call.flags.tools?.split(",").map((tool) => tool.trim()) });
    for (const problem of policy.problems) call.warn(`waymark: ${problem}`);
    if (call.flags.list) {
      const { items, omitted } = bound(policy.modules, call.limit(50));
      const lines = items.map(({ name, source, summary }) => `${name} (${source}): ${summary}`);
      if (omitted > 0) lines.push(`[${omitted} more; add --all]`);
      return {
        data: { items, omitted, dirs },
        text: [...lines, `Your own files go in ${dirs.join(" or ")}`].join("\n"),
      };
    }
    const data = call.args.length > 0 ? policy.module(call.args.join(" ")) : { text: policy.standing };
    return { data: { ...data, estimatedTokens: estimateTokens(data.text) }, text: data.text };
  },
});
