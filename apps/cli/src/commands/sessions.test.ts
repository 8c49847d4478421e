import { scratchDir, scratchProject } from "@x/test-fixtures";
import { expect, test } from "vitest";
import { asked, codex, pi, said, user } from "../../../../packages/sessions/test/transcripts.ts";

test("sessions finds both hosts' conversations in their own folders, and shows a hit", () => {
  const { dir: cwd, waymark, json } = scratchProject();
  const HOME = scratchDir({
    ".pi/agent/sessions/--p--/a.jsonl": pi({ cwd }, [
      user("Why is the cache stale?"),
      said("The key omits the locale."),
    ]),
    ".codex/sessions/2026/03/01/rollout-b.jsonl": codex({ cwd }, [asked("Add an export")]),
  });
  const options = { env: { HOME } };
  expect(json(["sessions", "list", "--limit", "1"], options)).toMatchObject({ items: [{ host: "pi" }], omitted: 1 });
  expect(waymark(["sessions", "search", "locales"], options).stdout).toMatch(
    /^pi-1:3 \(pi, 2026-03-01 09:00Z, assistant\) has locales\n/,
  );
  expect(waymark(["sessions", "show", "pi:3"], options).stdout).toContain("  Why is the cache stale?");
  expect(json(["sessions", "list", "--host", "custom"], options).items).toEqual([]);
  expect(waymark(["sessions", "list", "--host", "x"], options).status).toBe(2);
});
