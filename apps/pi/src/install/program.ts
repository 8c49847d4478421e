import { type HostProgram, hostProgram } from "@x/host-kit";

export const pi: HostProgram = hostProgram({
  command: "pi",
  npm: "@earendil-works/pi-coding-agent",
  hint: "Check that `pi --version` works. Pi needs Node 22.19 or later.",
});
