// Runs before every test file, so that no test can see the real home or take its runner for an agent.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

// Installs that tests make still need the machine's registry settings and package cache.
process.env.npm_config_userconfig ??= join(homedir(), ".npmrc");
process.env.npm_config_cache ??= join(homedir(), ".npm");
process.env.TEST_REAL_HOME ??= homedir();

const home = realpathSync(mkdtempSync(join(tmpdir(), "waymark-home-")));
for (const name of Object.keys(process.env)) {
  if (/^(WAYMARK|CODEX_|PI_|CLAUDE|CURSOR_|GEMINI_|XDG_|GIT_)/.test(name)) delete process.env[name];
}
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  WAYMARK_HOME: join(home, "waymark"),
  // Learning would start a host to borrow its model. The tests of learning turn it on for the host that they set up.
  WAYMARK_LEARN: "off",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.invalid",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.invalid",
  npm_config_update_notifier: "false",
});
afterAll(() => rmSync(home, { recursive: true, force: true }));
