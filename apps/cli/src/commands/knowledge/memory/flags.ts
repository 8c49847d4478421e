import { parseMoment } from "@x/core/internal";
import { cite, fromRoot, makeAnchors } from "@x/harness/internal";
import {
  amendEnforcement,
  type Content,
  type Enforcement,
  type Evidence,
  type Filter,
  KINDS,
  type Kind,
  readEnforcement,
  type Scope,
  type Status,
} from "@x/memory-governance";
import type { Call } from "../../../framework/command.ts";

export const CONTENT = {
  kind: { value: "KIND", help: KINDS.join(", ") },
  scope: { value: "LEVEL", help: "project (the default), branch or global" },
  path: { value: "GLOB", multiple: true, help: "Holds only for these files, from the root" },
  when: { value: "WORDS", multiple: true, help: "Words of a request or an error that should bring it up" },
  command: { value: "CMD", multiple: true, help: "A command that it applies to, such as 'git push'" },
  "forbid-command": { value: "CMD", multiple: true, help: "Stops this command, such as 'git push main'" },
  "forbid-write": { value: "GLOB", multiple: true, help: "Stops a write of these files, from the root" },
  "forbid-delete": { value: "GLOB", multiple: true, help: "Stops deleting or moving these files" },
  "forbid-read": { value: "GLOB", multiple: true, help: "Stops a read of these files" },
  before: { value: "CMD", multiple: true, help: "Stops this command until --check has passed, or for --ask" },
  check: { value: "CMD", multiple: true, help: "Must pass after the last edit, such as 'npm test' or any:tests" },
  edits: { value: "GLOB", multiple: true, help: "Only edits of these files call for the check" },
  ask: { help: "You must be asked before the --before command" },
  advice: { help: "Stops nothing, whatever its words say" },
  topic: { value: "NAME", help: "The topic that it is filed under" },
  tag: { value: "TAG", multiple: true, help: "A tag" },
  "rule-type": { value: "NAME", help: "The sort of rule, such as testing or convention" },
  except: { value: "TEXT", multiple: true, help: "When it does not hold" },
  confidence: { value: "N", number: true, help: "From 0 to 1" },
  "review-at": { value: "DATE", help: "When to look at it again" },
  anchor: { value: "FILE::ITEM", multiple: true, help: "The code item, configuration key or file that it rests on" },
  capture: { value: "ID[:LINES]", multiple: true, help: "Pin a capture's status and lines as evidence" },
  evidence: { value: "TEXT", multiple: true, help: "Why it is believed" },
} as const;

export const FILTER = {
  status: { value: "STATUS", multiple: true, help: "Such as contested, superseded, candidate or unreviewed" },
  kind: { value: "KIND", multiple: true, help: "Only this kind" },
  scope: { value: "LEVEL", help: "Only global, project or branch records" },
  topic: { value: "NAME", help: "Only this topic" },
  tag: { value: "TAG", help: "Only with this tag" },
  "rule-type": { value: "NAME", help: "Only this sort of rule" },
  file: { value: "FILE", help: "Only those tied to this file" },
  since: { value: "TIME", help: "Changed since an age such as 7d, or a date" },
  "any-branch": { help: "Also those scoped to other branches" },
} as const;

const orNone = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
const toKind = (name: string): Kind => name.replace(/[ -]/g, "_") as Kind;

/** The evidence that the flags give, and an anchor for each cited command that passed. */
export async function citationsOf(
  call: Call<Pick<typeof CONTENT, "capture" | "evidence">>,
): Promise<Pick<Content, "evidence" | "anchors" | "tags">> {
  const evidence = call.flags.evidence.map((excerpt): Evidence => ({ kind: "note", excerpt }));
  const anchors: Content["anchors"] = [];
  const tags: string[] = [];
  for (const reference of call.flags.capture) {
    const cited = await cite(call.libraries, reference);
    evidence.push(cited.evidence);
    tags.push(...cited.tags);
    if (cited.anchor) anchors.push(cited.anchor);
  }
  return { evidence, anchors, tags };
}

/** A flag replaces one part of what the record enforces, or would by its words. With `--advice`, the other parts go. */
function enforcementOf({ flags }: Call<typeof CONTENT>, base: Enforcement): Enforcement | undefined {
  const { before, check: checks, edits, ask, advice } = flags;
  const forbids = {
    forbidCommands: flags["forbid-command"],
    forbidWrites: flags["forbid-write"],
    forbidDeletes: flags["forbid-delete"],
    forbidReads: flags["forbid-read"],
  };
  const amended = amendEnforcement(advice ? {} : base, { ...forbids, before, checks, edits, ask });
  return advice ? (amended ?? {}) : amended;
}

/** The details that the flags set, for a new claim or for a `record` that is being revised. */
export async function contentOf(
  call: Call<typeof CONTENT>,
  record: Partial<Content> & { claim: string },
): Promise<Partial<Content>> {
  const { flags } = call;
  const { scope: current = { level: "project" } } = record;
  const { evidence, anchors, tags } = await citationsOf(call);
  anchors.unshift(...(await makeAnchors(call.libraries, flags.anchor)));
  const place = flags.scope === undefined ? current : { level: flags.scope as Scope["level"] };
  const details: Partial<Content> = {
    kind: flags.kind === undefined ? undefined : toKind(flags.kind),
    scope:
      flags.scope !== undefined || flags.path.length > 0
        ? { ...place, paths: orNone(flags.path) ?? current.paths }
        : undefined,
    topic: flags.topic,
    tags: orNone([...flags.tag, ...tags]),
    ruleType: flags["rule-type"],
    exceptions: orNone(flags.except),
    when: orNone([...flags.when, ...flags.command]) && { words: flags.when, commands: flags.command },
    confidence: flags.confidence,
    reviewAt: flags["review-at"],
    anchors: orNone(anchors),
    evidence: orNone(evidence),
  };
  const base = record.enforces ?? readEnforcement({ ...record, scope: details.scope ?? current, when: details.when });
  return { ...details, enforces: enforcementOf(call, base) };
}

export function filterOf(call: Call<typeof FILTER>): Filter {
  const { flags } = call;
  return {
    status: orNone(flags.status as Status[]),
    kind: orNone(flags.kind.map(toKind)),
    level: flags.scope as Filter["level"],
    topic: flags.topic,
    tag: flags.tag,
    ruleType: flags["rule-type"],
    file: flags.file && (fromRoot(call.workspace, flags.file) ?? flags.file),
    since: flags.since === undefined ? undefined : parseMoment(flags.since, new Date()),
    anyBranch: flags["any-branch"] || undefined,
  };
}
