import { type HostProgram, hostProgram } from "@x/host-kit";

export const claude: HostProgram = hostProgram({ command: "claude", npm: "@anthropic-ai/claude-code" });
