import type { Agent } from "../conversation/agent.ts";
import { openInbox } from "./memory/inbox.ts";
import { lastPressure } from "./task/pressure.ts";

/** What a status line shows. */
export interface Status {
  /** Of the context window, if known; `high` once the last band is reached. */
  percent?: number;
  high: boolean;
  pages: number;
  topic?: string;
  inbox: number;
  readOnly: boolean;
  /** Digests are turned off. */
  paused: boolean;
}

/** A store that cannot be read counts as empty here, since a status line has no room to say why. */
export async function statusOf(agent: Pick<Agent, "libraries" | "state" | "notebook" | "isReadOnly">): Promise<Status> {
  async function aboutNotebook(): Promise<Pick<Status, "pages" | "topic">> {
    if (!agent.libraries.has("notebook")) return { pages: 0 };
    const notebook = await agent.notebook();
    return { pages: notebook.index().length, topic: notebook.topic()?.name };
  }
  const waiting = openInbox(agent.libraries).questions({ limit: 0 });
  const { omitted: inbox } = await waiting.catch(() => ({ omitted: 0 }));
  const { percent, high } = lastPressure(agent);
  return {
    percent,
    high,
    ...(await aboutNotebook().catch(() => ({ pages: 0 }))),
    inbox,
    readOnly: await agent.isReadOnly(),
    paused: agent.state.read().paused ?? false,
  };
}
