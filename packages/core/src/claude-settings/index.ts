// For Claude Code's adapter, and no promise to anyone else.
export { readSettings, rulesIn, type Settings, settingsFor } from "../hosts/claude-settings.ts";
