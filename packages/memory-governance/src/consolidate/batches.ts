// Chooses the parts of conversations that a model is sent, and packs them into calls.
import { byteLength, describeError, maskSecrets } from "@x/core/internal";
import { withoutOurBlocks } from "../learn/injected.ts";
import { isUsers } from "./by-rules.ts";
import type { Mark } from "./progress.ts";
import type { PastConversation, PastTurn } from "./types.ts";

export const BATCH_BYTES = 48_000;
const TYPED_CHARS = 2400;
const REPLY_CHARS = 1200;
const TAG_BYTES = 24;

/** A run of one conversation's turns, and the mark to save once a model has read them. */
export interface Excerpt {
  turns: PastTurn[];
  mark: Mark;
}

/** A conversation with something new, and how far it had been read. */
export interface Unread {
  conversation: PastConversation;
  mark: Mark;
}

/** The middle of a long message is mostly pasted text or detail, so both ends are kept. */
function shortened(turn: PastTurn, chars: number): PastTurn {
  const text = maskSecrets(withoutOurBlocks(turn.text)).trim();
  if (text.length <= chars) return { ...turn, text };
  const head = text.slice(0, chars / 2).replace(/[\ud800-\udbff]$/, "");
  const tail = text.slice(-chars / 2).replace(/^[\udc00-\udfff]/, "");
  return { ...turn, text: `${head}\n[…]\n${tail}` };
}

/**
 * What the user typed after `line`, with the reply before each message and the last reply. Tool output is left out,
 * since it is bulky and anyone may have written it. With nothing typed, there is nothing to send.
 */
async function newTurns(conversation: PastConversation, line: number): Promise<PastTurn[]> {
  const turns: PastTurn[] = [];
  let reply: PastTurn | undefined;
  for await (const turn of conversation.turns()) {
    if (turn.role === "assistant" && turn.text) reply = turn;
    if (!isUsers(turn)) continue;
    if (turn.line > line && reply) turns.push(shortened(reply, REPLY_CHARS));
    if (turn.line > line) turns.push(shortened(turn, TYPED_CHARS));
    reply = undefined;
  }
  if (reply && turns.length > 0) turns.push(shortened(reply, REPLY_CHARS));
  return turns.filter(({ text }) => text);
}

/** Packs conversations into batches of about `maxBytes`. One that cannot be read is reported and left unread. */
export async function* batchesOf(
  unread: readonly Unread[],
  maxBytes: number,
  report: (problem: string) => void,
): AsyncGenerator<Excerpt[]> {
  let batch: Excerpt[] = [];
  let bytes = 0;
  for (const { conversation, mark } of unread) {
    const turns = await newTurns(conversation, mark.line).catch((error) => {
      report(`${conversation.id} could not be read: ${describeError(error)}`);
    });
    if (!turns) continue;
    let excerpt: Excerpt = { turns: [], mark: { ...mark, size: undefined } };
    for (const turn of turns) {
      // A reply starts the next batch, so that it stays with the message that answers it.
      const isBreak = turn.role === "assistant" ? turn !== turns.at(-1) : excerpt.turns.at(-1)?.role !== "assistant";
      if (bytes >= maxBytes && isBreak) {
        yield excerpt.turns.length > 0 ? [...batch, excerpt] : batch;
        batch = [];
        bytes = 0;
        excerpt = { turns: [], mark: { ...excerpt.mark } };
      }
      excerpt.turns.push(turn);
      excerpt.mark.line = turn.line;
      bytes += byteLength(turn.text) + TAG_BYTES;
    }
    excerpt.mark.size = conversation.size;
    batch.push(excerpt);
  }
  if (batch.length > 0) yield batch;
}
