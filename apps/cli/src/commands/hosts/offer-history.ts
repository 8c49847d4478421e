// How `install` ends: it says that learning runs by itself, and offers to read the history that is already there.
import { describeError, isTurnedOff } from "@x/core/internal";
import { learnsByItself, openLearning } from "@x/harness/internal";
import type { Call, Reply } from "../../framework/command.ts";
import { askYesOrNo, onTerminal } from "../../framework/person.ts";
import { lentModels } from "./adapters.ts";
import { readHistory } from "./read-history.ts";

const BY_ITSELF = `Waymark learns from your conversations by itself, past ones included. Each goes only to the model of the host that had it,
on your own login and within a daily cap, and what is found waits for your review.`;
const IN_A_PROJECT = "In a project, `waymark memory consolidate` reads the conversations that you have already had.";

async function afterInstall(call: Call, { data, text: installed }: Reply): Promise<Reply> {
  const { libraries, workspace } = call;
  const offSwitch = `To turn that off, put {"memory": {"learn": false}} in ${workspace.home}/config.json.`;
  const text = (await learnsByItself(libraries)) ? `${installed}\n\n${BY_ITSELF}\n${offSwitch}` : installed;
  if (!workspace.git) return { data, text: `${text}\n${IN_A_PROJECT}` };
  const learning = openLearning(libraries);
  const models = lentModels(call.env);
  const offer = await learning.offer({ models });
  if (offer.conversations === 0) return { data, text };
  const withOffer = { ...(data as object), history: offer };
  // The yes was for the installation.
  if (call.yes || call.json || !onTerminal()) {
    return { data: withOffer, text: `${text}\n\n${offer.text}\nTo read them now: waymark memory consolidate` };
  }
  call.warn(`${text}\n\n${offer.text}`);
  if (await askYesOrNo("Read them now?")) {
    return { data: withOffer, text: await readHistory(call, { models }).then((read) => read.text, describeError) };
  }
  await learning.decline();
  return { data: withOffer, text: "They are left unread, until you run `waymark memory consolidate`." };
}

/** The installation stands, whatever becomes of the offer. */
export async function withHistoryOffer(call: Call, installed: Reply): Promise<Reply> {
  if (call.flags["dry-run"] || isTurnedOff(call.env)) return installed;
  return afterInstall(call, installed).catch((error) => {
    call.warn(`waymark: ${describeError(error)}`);
    return installed;
  });
}
