import type { Group } from "../../framework/command.ts";
import { install as codex } from "./codex.ts";
import { install as pi } from "./pi.ts";

export default {
  summary: "Add Waymark to a host.",
  example: "waymark install pi",
  commands: { pi, codex },
} satisfies Group;
