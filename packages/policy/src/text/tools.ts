/** The shell command that does a tool's job in a host that lacks the tool. */
const COMMANDS: Record<string, string> = {
  waymark_run: "run -- CMD",
  waymark_output: "out",
  waymark_nav: "nav",
  waymark_recall: "memory recall",
  waymark_remember: "memory propose",
  waymark_memory: "memory list",
  waymark_decide: "dec add",
  waymark_notebook: "note write",
  waymark_notes: "note read",
  waymark_handoff: "handoff",
  waymark_policy: "policy MODULE",
};

/** What the agent's host offers. */
export interface HostTools {
  /** The `waymark_*` tools that the agent has. All of them by default. */
  tools?: readonly string[];
  /** How its shell calls Waymark: `waymark` by default, or `false` if it cannot. */
  command?: string | false;
}

/** Puts a command in place of each tool that the host lacks, and drops the lines for which there is none. */
export function fitToHost(text: string, { tools, command = "waymark" }: HostTools): string {
  if (!tools) return text;
  const lines = text.split("\n").flatMap((line) => {
    let usable = true;
    const fitted = line.replace(/`(waymark_[a-z]+)`/g, (whole, tool: string) => {
      if (tools.includes(tool)) return whole;
      usable &&= Boolean(command && COMMANDS[tool]);
      return `\`${command} ${COMMANDS[tool]}\``;
    });
    return usable ? [fitted] : [];
  });
  return lines.join("\n");
}
