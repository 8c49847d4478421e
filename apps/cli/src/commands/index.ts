import type { Group } from "../framework/command.ts";

/** Every command. Each is its own chunk, so a call loads only the code that it needs. */
export const commands: Group = {
  summary: "Waymark keeps a coding agent's context small and its knowledge trustworthy.",
  example: "waymark run -- npm test",
  commands: {
    // Command output
    run: {
      summary: "Run a command and print the part of its output that matters",
      load: () => import("./output/run.ts"),
    },
    check: { summary: "Run a command and print one line if it passes", load: () => import("./output/check.ts") },
    out: { summary: "Read, search and manage kept output", load: () => import("./output/out.ts") },
    // Code
    nav: { summary: "Read a repository, from its broad shape down to one item", load: () => import("./nav/index.ts") },
    // Decisions and memory
    dec: { summary: "Record and find decisions", load: () => import("./knowledge/dec.ts") },
    memory: { summary: "Propose, review and recall lasting claims", load: () => import("./knowledge/memory/index.ts") },
    share: { summary: "Publish decisions and records for the team", load: () => import("./knowledge/share.ts") },
    trust: { summary: "Review and accept what came with the repository", load: () => import("./knowledge/trust.ts") },
    backup: {
      summary: "Write this repository's lasting state to one file",
      load: () => import("./knowledge/backup.ts"),
    },
    restore: { summary: "Add a backup to this repository's state", load: () => import("./knowledge/restore.ts") },
    state: {
      summary: "Bring back stranded state, or part a copy from its original",
      load: () => import("./knowledge/state.ts"),
    },
    ui: { summary: "See and govern what the agent knows, in a browser", load: () => import("./ui.ts") },
    // Past conversations
    sessions: { summary: "Search past conversations", load: () => import("./sessions.ts") },
    // The task in hand
    note: { summary: "Keep a task's notebook", load: () => import("./task/note.ts") },
    handoff: {
      summary: "Save a brief and the notebook, for any agent to resume",
      load: () => import("./task/handoff.ts"),
    },
    resume: { summary: "Print a saved handoff and restore its pages", load: () => import("./task/resume.ts") },
    guard: { summary: "Run a command read-only", load: () => import("./guard.ts") },
    policy: {
      summary: "Print the policy that the agent gets, or one of its modules",
      load: () => import("./policy.ts"),
    },
    // Hosts and upkeep
    install: { summary: "Add Waymark to a host", load: () => import("./hosts/install.ts") },
    uninstall: { summary: "Take Waymark out of a host", load: () => import("./hosts/uninstall.ts") },
    replay: {
      summary: "Show what Waymark would have changed in your past conversations",
      load: () => import("./replay.ts"),
    },
    stats: { summary: "Show the tokens saved, less what Waymark cost", load: () => import("./stats.ts") },
    doctor: { summary: "Check the set-up, and say how to fix it", load: () => import("./doctor.ts") },
    mcp: { summary: "Serve the tools to an MCP client", load: () => import("./hosts/mcp.ts") },
  },
};
