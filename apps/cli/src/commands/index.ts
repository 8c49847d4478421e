import type { Group } from "../framework/command.ts";

/** Every command. Each is its own chunk, so a call loads only the code that it needs. */
export const commands: Group = {
  summary: "Waymark keeps a coding agent's context small and its knowledge trustworthy.",
  example: "waymark run -- npm test",
  commands: {
    // Command output
    // Code
    // Decisions and memory
    // Past conversations
    // The task in hand
    // Hosts and upkeep
  },
};
