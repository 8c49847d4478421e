// Figures, dates and names as a person reads them.
const HOSTS: Record<string, string> = { claude: "Claude Code", codex: "Codex", pi: "Pi", custom: "Your agent" };
const KINDS: Record<string, string> = { failure_shield: "cure", project_state: "project state", knowledge: "fact" };
const STATUSES: Record<string, string> = {
  active: "in force",
  deprecated: "retired",
  candidate: "unreviewed",
  unreviewed: "daily note",
};
const CHANNELS: Record<string, string> = {
  person: "you",
  user: "your own words",
  agent: "the agent",
  import: "an import",
  consolidation: "a past conversation",
  projection: "an edited file",
  shared: "a teammate",
};

export const hostName = (host: string): string => HOSTS[host] ?? host;
export const kindName = (kind: string): string => KINDS[kind] ?? kind;
export const statusName = (status: string): string => STATUSES[status] ?? status;
export const channelName = (channel: string): string => CHANNELS[channel] ?? channel;

export const count = (value: number): string => Math.round(value).toLocaleString("en");
export const compact = (value: number): string => value.toLocaleString("en", { notation: "compact" });
export const plural = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const day = (at: string): string => new Date(at).toLocaleDateString("en", { dateStyle: "medium" });
export const moment = (at: string): string =>
  new Date(at).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });

export function scopeName({ level, branch, paths = [] }: { level: string; branch?: string; paths?: string[] }): string {
  const place = level === "global" ? "every repository" : level === "branch" ? `branch ${branch}` : "this repository";
  return paths.length > 0 ? `${place}, for ${paths.join(", ")}` : place;
}
