import { type Env, newId, WaymarkError, type Workspace } from "@x/core/internal";
import {
  type Conversation,
  type ConversationOptions,
  createHarness,
  defaultTask,
  type Harness,
  type HarnessOptions,
  type Part,
} from "@x/harness";
import type { Caller } from "@x/host-kit";
import { followArguments, sameProject, workspaceAt } from "./worktrees.ts";

/** Where one request is served. */
export interface Route {
  harness: Harness;
  conversation: Conversation;
  /** The call's arguments, fit for this worktree. */
  args: Record<string, unknown>;
  /** A path has led the conversation out of the client's own worktree. */
  away: boolean;
}

interface Request {
  caller?: Caller;
  roots?: readonly string[];
  args?: Record<string, unknown>;
  /** The client's model, if it lends one. */
  complete?: HarnessOptions["complete"];
}

/** One harness for each worktree of one project, and one conversation for each caller in it. */
export interface Router {
  route(request: Request): Route;
  close(): Promise<void>;
}

export interface RouterOptions {
  start: Workspace;
  /** The user named the folder, so no client can choose another project. */
  pinned: boolean;
  env: Env;
  without: readonly Part[];
}

/** A project that only the client's roots named lasts as long as they name it. */
function followRoots(project: Workspace | undefined, offered: readonly Workspace[]): Workspace | undefined {
  if (!project || offered.some((each) => sameProject(project, each))) return project;
  if (offered[0]) return offered[0];
  throw new WaymarkError("refused", `The client no longer offers ${project.root}, nor any other folder.`, {
    hint: "Open a project in the client, then try again.",
  });
}

export function openRouter({ start, pinned, env, without }: RouterOptions): Router {
  const harnesses = new Map<string, { harness: Harness; conversations: Map<string, Conversation> }>();
  const moves = new Map<string, { from: string; to: Workspace }>();
  const closing = new AbortController();
  const ownId = newId("mcp-", 12);
  // Some clients start their servers in the home folder, and say later where the project is.
  const isFixed = pinned || Boolean(start.git);
  let project = isFixed ? start : undefined;

  function clientWorkspace(folder: string | undefined, roots: readonly string[] | undefined): Workspace {
    const offered = (folder ? [folder] : (roots ?? [])).flatMap((path) => workspaceAt(path) ?? []);
    if (!isFixed && !folder && roots) project = followRoots(project, offered);
    project ??= offered[0];
    const bound = project ?? start;
    const own = offered.filter((each) => sameProject(bound, each));
    if (folder && own.length === 0) {
      throw new WaymarkError("refused", `This server works on ${bound.root}, and ${folder} is not part of that.`, {
        hint: "Start a new conversation in that folder.",
      });
    }
    return own.find(({ root }) => root === bound.root) ?? own[0] ?? bound;
  }

  function routeTo(workspace: Workspace, { caller, complete }: Request): Pick<Route, "harness" | "conversation"> {
    const { root, cwd } = workspace;
    const key = `${caller?.harness.host}\0${root}`;
    const open = harnesses.get(key) ?? {
      harness: createHarness({ host: "mcp", ...caller?.harness, cwd, env, without, complete }),
      conversations: new Map<string, Conversation>(),
    };
    // The first request for a worktree stands for the start of a conversation there.
    if (complete && !harnesses.has(key)) void open.harness.learning.run({ signal: closing.signal });
    harnesses.set(key, open);
    const options: ConversationOptions = caller?.conversation ?? {
      id: ownId,
      task: env.WAYMARK_TASK || defaultTask(workspace),
      // A client does not say where a reply ends, so a stop counts as seen once it has been answered.
      replyOf: () => newId(),
      capabilities: { handoff: "new-conversation", seesUser: false },
    };
    const conversation = open.conversations.get(options.id) ?? open.harness.conversation(options);
    open.conversations.set(options.id, conversation);
    return { harness: open.harness, conversation };
  }

  return {
    route({ caller, roots, args = {}, complete }) {
      const id = caller?.conversation.id ?? ownId;
      const base = clientWorkspace(caller?.folder, roots);
      const move = moves.get(id);
      const stays = move?.from === base.root && workspaceAt(move.to.root)?.root === move.to.root;
      const last = stays ? move.to : base;
      const followed = followArguments(last, args);
      const here = followed?.to ?? last;
      const away = here.root !== base.root;
      if (away) moves.set(id, { from: base.root, to: here });
      else moves.delete(id);
      return { ...routeTo(away ? here : base, { caller, complete }), args: followed?.args ?? args, away };
    },
    async close() {
      closing.abort();
      await Promise.all([...harnesses.values()].map(({ harness }) => harness.close()));
    },
  };
}
