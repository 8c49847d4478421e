import { WaymarkError } from "@x/core";
import { findClause, findSentence, type SaidSentence } from "../english/sentences.ts";
import { cleanChanges, cleanRemark, withDefaults } from "../record/content.ts";
import {
  type Channel,
  type Content,
  type MemoryRecord,
  type Proposal,
  type Provenance,
  type Source,
  shortId,
} from "../record/record.ts";
import type { Store } from "../store/store.ts";

/** A proposal that is valid, with the channel that it has proved. */
export interface Submission {
  channel: Channel;
  source?: Omit<Provenance, "channel">;
  content: Content;
  /** Whole ids. */
  supersedes: string[];
  corrects?: string;
  /** The user's sentence, if the claim is one. */
  said?: SaidSentence;
  /** The claim is part of a sentence of the user's, word for word. That gives it no authority. */
  isClause: boolean;
  /** When the user said it, in milliseconds, or `NaN`. */
  saidAt: number;
  echo: boolean;
  waitsBecause?: string;
}

/** Whether text holds one of our own blocks or lines. Being recalled is never evidence. */
export function isEcho(store: Store, text: string): boolean {
  const isOurs = (start: string): boolean =>
    [...store.entries().keys(), ...store.notes.read().map(({ id }) => id)].some((id) => id.startsWith(start));
  return (
    /<\/?waymark-\w+[ >]/.test(text) || [...text.matchAll(/\[([mn]\w{7})\]/g)].some(([, id]) => isOurs(id as string))
  );
}

function replaceable(store: Store, id: string): MemoryRecord {
  const record = store.find(id);
  if (record.status !== "unreviewed") return record;
  throw new WaymarkError("invalid", `${shortId(record.id)} is a daily note, which cannot be replaced.`, {
    hint: "Promote it or forget it.",
  });
}

/** Checks a proposal, and looks for its words in what the user typed. Throws if it is not valid. */
export function toSubmission(store: Store, proposal: Proposal, source: Source): Submission {
  const { conversation, ref, at } = source;
  const fields = cleanChanges(proposal, store.branch());
  const messages = source.channel === "user" ? (source.userMessages ?? []) : [];
  const said = fields.claim ? findSentence(fields.claim, messages) : undefined;
  const quoted = fields.evidence?.some(({ kind, excerpt }) => kind === "quote" && findSentence(excerpt, messages));
  const channel = source.channel === "user" && !said && !quoted ? "agent" : source.channel;
  const target = proposal.corrects ? replaceable(store, proposal.corrects) : undefined;
  const { kind, topic, scope, tags, ruleType } = target ?? fields;
  const inherited = cleanChanges({ kind, topic, scope, tags, ruleType }, undefined);
  const quote = said && !quoted ? [{ kind: "quote" as const, excerpt: said.sentence, ref: conversation, at }] : [];
  const around = fields.claim && !said ? findClause(fields.claim, messages) : undefined;
  if (around && !quoted) quote.push({ kind: "quote", excerpt: around, ref: conversation, at });
  const evidence = [...quote, ...(fields.evidence ?? [])];
  const verbatim = (said || around) && cleanChanges({ claim: said?.claim, evidence }, undefined);
  return {
    channel,
    source:
      conversation || ref
        ? { conversation: conversation && cleanRemark(conversation), ref: ref && cleanRemark(ref) }
        : undefined,
    content: withDefaults({ ...inherited, ...fields, ...verbatim }, channel, store.now()),
    supersedes: (proposal.supersedes ?? []).map((id) => replaceable(store, id).id),
    corrects: target?.id,
    said,
    waitsBecause: source.waitsBecause,
    isClause: around !== undefined,
    echo: isEcho(store, fields.claim ?? ""),
    saidAt: Date.parse(channel === "user" ? (at ?? "") : ""),
  };
}
