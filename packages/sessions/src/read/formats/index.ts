import type { Host } from "../../turn.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { custom } from "./custom.ts";
import type { Format } from "./format.ts";
import { pi } from "./pi.ts";

export const FORMATS: Record<Host, Format> = { pi, codex, claude, custom };
