import { HOSTS } from "@x/core/hosts";
import { formatBytes, parseMoment, WaymarkError } from "@x/core/internal";
import { describeGone } from "@x/harness/internal";
import type { Host } from "@x/sessions";
import {
  type Answer,
  renderHits,
  renderSessionPage,
  renderSessions,
  type SessionFilter,
  type Sessions,
} from "@x/sessions";
import { budgetFor } from "../framework/budget.ts";
import { type Call, command, type Group } from "../framework/command.ts";

const HOST_IDS: Host[] = [...HOSTS.map(({ id }) => id as Host), "custom"];

const SCOPE = {
  everywhere: { help: "Look at every repository's conversations, not only this one's" },
  gone: { help: "Also those from a folder that is gone, such as a removed worktree" },
  dir: { value: "FOLDER", multiple: true, help: "Read transcripts from here instead of the hosts' folders" },
} as const;
const FILTER = {
  ...SCOPE,
  host: { value: HOST_IDS.join("|"), help: "Only this host's" },
  since: { value: "WHEN", help: "Only since an age or a date, such as 7d or 2026-03-01" },
  until: { value: "WHEN", help: "Only until an age or a date" },
} as const;

function oneOf<const T extends string>(flag: string, value: string | undefined, allowed: T[]): T | undefined {
  if (value === undefined || allowed.includes(value as T)) return value as T | undefined;
  throw new WaymarkError("usage", `--${flag} takes ${allowed.join(" or ")}, not "${value}".`);
}

function filterOf({ flags }: Call<typeof FILTER>): SessionFilter {
  const moment = (text?: string): Date | undefined => (text === undefined ? undefined : parseMoment(text, new Date()));
  return {
    host: oneOf("host", flags.host, HOST_IDS),
    since: moment(flags.since),
    until: moment(flags.until),
  };
}

/** Asks the index, with progress on stderr once a second has passed, and warns of what could not be read. */
async function ask<T extends Answer<unknown>>(
  call: Call<typeof SCOPE>,
  question: (sessions: Sessions, scope: SessionFilter) => Promise<T>,
): Promise<T> {
  const { dir, everywhere, gone } = call.flags;
  let due = Date.now() + 1000;
  const sessions = await call.libraries.sessions(dir.length > 0 ? { dirs: dir } : undefined);
  const answer = await question(sessions, {
    everywhere,
    includeGone: gone,
    onProgress({ done, total }) {
      if (Date.now() < due) return;
      due = Date.now() + 3000;
      call.warn(`waymark: indexing conversations, ${formatBytes(done)} of ${formatBytes(total)}`);
    },
  });
  for (const problem of answer.problems) call.warn(`waymark: ${problem}`);
  return answer;
}

function withGone({ gone = 0 }: Answer<unknown>, text: string): string {
  return gone > 0 ? `${text}\n${describeGone(gone, "add --gone to include such")}` : text;
}

const list = command({
  summary: "List conversations, most recent first",
  effect: "reads",
  example: "waymark sessions list --since 7d",
  options: FILTER,
  list: true,
  async run(call) {
    const data = await ask(call, (sessions, scope) =>
      sessions.list({ ...scope, ...filterOf(call), limit: call.limit(20) }),
    );
    return { data, text: withGone(data, renderSessions(data, { folders: call.flags.everywhere, ...budgetFor(call) })) };
  },
});

const search = command({
  summary: "Search what was said and run",
  effect: "reads",
  usage: "QUERY…",
  arity: [1, Infinity],
  example: 'waymark sessions search "why did we drop the retry"',
  options: {
    ...FILTER,
    role: { value: "user|assistant|tool", help: "Only turns of this role" },
    session: { value: "ID", help: "Only this conversation" },
  },
  list: true,
  async run(call) {
    const role = oneOf("role", call.flags.role, ["user", "assistant", "tool"]);
    const options = { ...filterOf(call), role, session: call.flags.session, limit: call.limit(10) };
    const data = await ask(call, (sessions, scope) => sessions.search(call.args.join(" "), { ...scope, ...options }));
    return { data, text: withGone(data, renderHits(data, { folders: call.flags.everywhere, ...budgetFor(call) })) };
  },
});

const show = command({
  summary: "Print a conversation, or the turns around a hit",
  effect: "reads",
  usage: "ID[:LINE]",
  arity: [1, 1],
  example: "waymark sessions show 01a2acc8:17",
  options: { ...SCOPE, from: { value: "LINE", number: true, help: "Start at this line" } },
  list: true,
  async run(call) {
    const [, id = "", line] = /^(.*?)(?::(\d+))?$/s.exec(call.args[0] ?? "") ?? [];
    const page = { from: call.flags.from, around: line ? Number(line) : undefined, limit: call.limit(line ? 6 : 20) };
    const data = await ask(call, (sessions, scope) => sessions.show(id, { ...scope, ...page }));
    return { data, text: renderSessionPage(data, budgetFor(call)) };
  },
});

export default {
  summary: "Search past conversations",
  example: 'waymark sessions search "flaky login test"',
  commands: { list, search, show },
} satisfies Group;
