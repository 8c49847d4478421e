import {
  type Bounded,
  byteLength,
  clip,
  escapeOwnTags,
  fitLines,
  fitText,
  type HintOptions,
  oneLine,
  plural,
} from "@x/core/internal";
import { renderHint, type SessionsHint } from "./hints.ts";
import type { SessionHit, SessionPage, SessionSummary } from "./store/types.ts";
import type { TranscriptTurn } from "./turn.ts";

/** Options of the renderers. */
export interface RenderOptions extends HintOptions<SessionsHint> {
  /** In bytes; 8 KiB by default, and 16 KiB for a conversation. */
  budget?: number;
  /** Names each conversation's folder, for answers that span repositories. */
  folders?: boolean;
}

const minute = (iso: string): string => `${iso.slice(0, 10)} ${iso.slice(11, 16)}Z`;
const field = (text: string): string => clip(oneLine(text), 160);

function speaker({ role, typed, abandoned }: Omit<TranscriptTurn, "text">): string {
  return `${role === "user" && !typed ? "user role, not typed" : role}${abandoned ? ", abandoned branch" : ""}`;
}

function listing(blocks: string[], alreadyOmitted: number, options: RenderOptions): string {
  const { budget = 8 << 10 } = options;
  const { items, omitted } = fitLines(blocks.map(escapeOwnTags), budget - 60);
  const left = omitted + alreadyOmitted;
  const more = `[${left} more; ${renderHint({ kind: "sessions.more" }, options)}]`;
  return [...items, ...(left > 0 ? [more] : [])].join("\n");
}

function heading(session: SessionSummary, folders = false): string {
  const { id, host, updatedAt, counts, parent, driver, cwd, title } = session;
  const kind = driver === "agent" ? "subagent" : parent && "fork";
  const facts = [
    host,
    kind,
    minute(updatedAt),
    plural(counts.user + counts.assistant, "message"),
    folders && field(cwd),
  ];
  return `${field(id)} (${facts.filter(Boolean).join(", ")}) ${title}`;
}

/** A line for each conversation. */
export function renderSessions({ items, omitted }: Bounded<SessionSummary>, options: RenderOptions = {}): string {
  if (items.length + omitted === 0) return "No conversation was found.";
  return listing(
    items.map((session) => heading(session, options.folders)),
    omitted,
    options,
  );
}

/** For each hit: where it is (as `sessions show` takes it), who said it and when, why it matched, and a snippet. */
export function renderHits({ items, omitted }: Bounded<SessionHit>, options: RenderOptions = {}): string {
  if (items.length + omitted === 0) return "Nothing in past conversations matches.";
  const blocks = items.map((hit) => {
    const facts = [hit.host, minute(hit.timestamp), speaker(hit), options.folders && field(hit.cwd)];
    return `${field(hit.session)}:${hit.line} (${facts.filter(Boolean).join(", ")}) ${hit.why}\n  ${hit.snippet}`;
  });
  return listing(blocks, omitted, options);
}

/** A run of turns, indented under their headings so that no text can pass for one. Long turns share the budget. */
export function renderSessionPage(page: SessionPage, options: RenderOptions = {}): string {
  const { budget = 16 << 10 } = options;
  const { session, items } = page;
  const id = field(session.id);
  const head = escapeOwnTags(`${heading(session, true)}\n${oneLine(session.file)}`);
  const room = budget - byteLength(head) - 200;
  const texts = items.map((turn) => escapeOwnTags(turn.text).replace(/^(?=.)/gm, "  "));
  const fits = byteLength(texts.join("")) + 80 * texts.length <= room;
  const share = fits ? Infinity : Math.max(400, Math.floor(room / items.length) - 80);
  const blocks = items.map((turn, at) => {
    const whole = renderHint({ kind: "sessions.whole-turn", session: id, line: turn.line }, options);
    const text = fitText(texts[at] ?? "", share, whole);
    return `\n:${turn.line} ${speaker(turn)}, ${minute(turn.timestamp)}\n${text}`;
  });
  const shown = fitLines(blocks, room);
  const next = items[shown.items.length]?.line ?? page.next;
  const left = page.omitted + shown.omitted;
  const more =
    next === undefined ? "" : `; ${renderHint({ kind: "sessions.next-page", session: id, line: next }, options)}`;
  return [head, ...shown.items, ...(left > 0 ? [`\n[${plural(left, "other turn")}${more}]`] : [])].join("\n");
}
