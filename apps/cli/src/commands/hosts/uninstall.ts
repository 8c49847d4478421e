import type { Group } from "../../framework/command.ts";
import { uninstall as codex } from "./codex.ts";
import { uninstall as pi } from "./pi.ts";

export default {
  summary: "Take Waymark out of a host.",
  example: "waymark uninstall pi",
  commands: { pi, codex },
} satisfies Group;
