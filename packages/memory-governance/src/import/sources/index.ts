import type { Format } from "../reading.ts";
import { claudeCode } from "./claude-code.ts";
import { clineMemoryBank } from "./cline.ts";
import { codex } from "./codex.ts";
import { cursorRules } from "./cursor.ts";
import { piLocalMemory } from "./pi-local-memory.ts";
import { piMemories } from "./pi-memories.ts";
import { piPersistentIntelligence } from "./pi-persistent-intelligence.ts";
import { plainMarkdown } from "./plain-markdown.ts";
import { waymarkExport } from "./waymark-export.ts";
import { workbook } from "./workbook.ts";

/** A path goes to the first that recognises it, so the less telling formats come last. */
export const FORMATS: readonly Format[] = [
  waymarkExport,
  cursorRules,
  clineMemoryBank,
  piPersistentIntelligence,
  piMemories,
  codex,
  workbook,
  piLocalMemory,
  claudeCode,
  plainMarkdown,
];
