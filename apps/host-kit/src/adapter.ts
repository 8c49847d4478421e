import type { Env } from "@x/core";
import type { HostFacts } from "@x/core/hosts";
import type { ConversationOptions, Finding, HarnessOptions, LentModel } from "@x/harness";
import type { Step } from "./install/plan.ts";
import type { Listener } from "./relay/listen.ts";

/** Who asks for a change to a host's set-up. */
export interface InstallRequest {
  env: Env;
  cwd: string;
  /** The folder of the Waymark that asks. */
  packageDir: string;
  /** For the project in `cwd` alone. */
  local?: boolean;
}

/** Without `packageDir`, a plugin from another build goes unnoticed. */
export type CheckRequest = Pick<InstallRequest, "env"> & Partial<Pick<InstallRequest, "cwd" | "packageDir">>;

/** Who makes an MCP request, as far as the client says. A model has no say in any of it. */
export interface Caller {
  /** The folder that the client works in now. */
  folder?: string;
  /** Read when this host first uses a worktree. */
  harness: Pick<HarnessOptions, "hostCap" | "command"> & { host: string };
  /** Read when a conversation with this id first uses a worktree. */
  conversation: ConversationOptions;
}

/** What an MCP client that says more than the protocol asks for adds to the server. */
export interface ClientDialect {
  /** Experimental capabilities that make the client send its metadata. */
  capabilities: Record<string, Record<string, never>>;
  /** The `_meta` that keeps a tool from being deferred. With it, `mcp --host` offers the lean list. */
  alwaysLoad?: Record<string, unknown>;
  /** Reads a request's `_meta`; `undefined` if it comes from another client. */
  identify(meta: Record<string, unknown>): Caller | undefined;
}

/** One host, as `install`, `uninstall`, `doctor` and `mcp` know it. */
export interface HostAdapter {
  facts: HostFacts;
  /** More help for `install`. */
  installHelp: string;
  /** What the user does once it is installed. */
  afterInstall: string;
  /** What the host will do differently, to show beside the steps of an install. It changes nothing. */
  describeInstall?(request: InstallRequest): Promise<string>;
  /** It can be installed for one project. */
  installsLocally?: boolean;
  /** These change nothing. With no steps, there is nothing to do. */
  planInstall(request: InstallRequest): Step[] | Promise<Step[]>;
  planUninstall(request: InstallRequest): Step[] | Promise<Step[]>;
  /** It changes nothing, and having no such host is not a fault. */
  check(request: CheckRequest): Finding[] | Promise<Finding[]>;
  /** Its model, on the user's own login, for learning from its conversations. Nothing, if the host is not there. */
  lendModel(env: Env): LentModel | undefined;
  /** For a host whose tools come from the MCP server. */
  dialect?(env: Env): ClientDialect;
  /** Has that server answer the hooks of tool calls. */
  serveHooks?(env: Env): Promise<Listener>;
}
