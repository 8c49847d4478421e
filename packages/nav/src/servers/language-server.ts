import { statSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { isFileFault } from "../faults.ts";
import type { Repository } from "../files/repository.ts";
import type { Source } from "../files/sources.ts";
import { type Connection, connect } from "./connection.ts";
import { withoutProject } from "./distrust.ts";
import type { ServerPlan } from "./known.ts";

const MAX_OPEN = 60;
const LANGUAGE_IDS: Record<string, string> = { tsx: "typescriptreact", bash: "shellscript" };
const CAPABILITIES = {
  window: { workDoneProgress: true },
  workspace: { configuration: true, didChangeWatchedFiles: { dynamicRegistration: true } },
  textDocument: {
    hover: { contentFormat: ["markdown", "plaintext"] },
    publishDiagnostics: {},
    callHierarchy: {},
    typeHierarchy: {},
  },
  experimental: { serverStatusNotification: true },
};
/** TypeScript would otherwise download type packages. */
const NO_DOWNLOADS = {
  disableAutomaticTypeAcquisition: true,
  tsserver: { automaticTypeAcquisition: { enabled: false } },
};

/** A server that has been initialised for a root. */
export interface LanguageServer extends Pick<Connection, "alive" | "close"> {
  capabilities: Record<string, unknown>;
  uriOf(file: string): string;
  /** Tells the server of every change on disk, opens `source`, and waits until it is ready or `deadline` passes. */
  prepare(source: Source, deadline: number): Promise<void>;
  /** Opens a file, so that a server which knows only open files and their projects takes it in. */
  open(source: Source): Promise<void>;
  /** Whether the server has work in hand that its answers may depend on. */
  readonly busy: boolean;
  request<T>(method: string, params: object, deadline: number): Promise<T | null>;
}

/** Starts a server and initialises it. `signal` ends it, also while it is starting. */
export async function startServer(
  { paths, sources, ripgrep, formatOf, env }: Repository,
  plan: ServerPlan,
  deadline: number,
  signal: AbortSignal,
): Promise<LanguageServer> {
  const connection = await connect(plan, paths.root, plan.trustProject ? env : withoutProject(env, paths.root));
  if (signal.aborted) await connection.close();
  signal.addEventListener("abort", connection.close);
  const { rpc, within } = connection;
  const uriOf = (file: string): string => pathToFileURL(paths.place(file)).href;
  const open = new Map<string, { text: string; version: number }>();
  /** Progress that has begun and not ended, and any other reason to wait. */
  const work = new Set<unknown>();
  let lastSign = performance.now();
  let diagnosed = false;
  let isPyright = false;
  let stamps = new Map<string, string>();

  function setBusy(reason: unknown, busy: boolean): void {
    if (busy) work.add(reason);
    else work.delete(reason);
    lastSign = performance.now();
  }

  rpc.onRequest((method, params) => {
    const { items = [], token } = (params ?? {}) as { items?: { section?: string }[]; token?: unknown };
    if (method === "window/workDoneProgress/create") setBusy(token, false);
    if (method === "workspace/applyEdit") return { applied: false };
    if (method !== "workspace/configuration") return null;
    return items.map(({ section = "" }) =>
      /^(typescript|javascript|js\/ts)$/.test(section)
        ? NO_DOWNLOADS
        : section === plan.name
          ? (plan.initializationOptions ?? null)
          : null,
    );
  });
  rpc.onUnhandledProgress(({ token, value }) => setBusy(token, (value as { kind?: string } | null)?.kind !== "end"));
  rpc.onNotification((method, params) => {
    const { quiescent, message = "" } = (params ?? {}) as { quiescent?: boolean; message?: string };
    if (method === "experimental/serverStatus") setBusy("status", !quiescent);
    if (method === "textDocument/publishDiagnostics") diagnosed = true;
    if (method !== "window/logMessage") return;
    // Pyright lists the project's files in the background, answers meanwhile, and tells only its log.
    if (/pyright language server .* starting/i.test(message)) {
      isPyright = true;
      setBusy("listing", true);
    }
    if (/^(Found \d+ source files?|No source files found)/.test(message)) setBusy("listing", false);
  });
  rpc.listen();

  async function changesOnDisk(): Promise<{ uri: string; type: number }[]> {
    const before = stamps;
    stamps = new Map();
    for (const file of await ripgrep.files()) {
      const stats =
        formatOf(file) || file.endsWith("go.mod")
          ? statSync(`${paths.root}/${file}`, { throwIfNoEntry: false })
          : undefined;
      if (stats) stamps.set(file, `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`);
    }
    return [...new Set([...before.keys(), ...stamps.keys()])]
      .filter((file) => before.get(file) !== stamps.get(file))
      .map((file) => ({
        uri: pathToFileURL(`${paths.root}/${file}`).href,
        type: !before.has(file) ? 1 : stamps.has(file) ? 2 : 3,
      }));
  }

  function textOf(file: string): string | undefined {
    try {
      return sources.read(file).text;
    } catch (error) {
      if (isFileFault(error)) return undefined;
      throw error;
    }
  }

  async function synchronise({ file: wanted, text: wantedText, format }: Source): Promise<void> {
    for (const [file, document] of open) {
      const uri = pathToFileURL(file.startsWith("/") ? file : `${paths.root}/${file}`).href;
      const text = open.size > MAX_OPEN && file !== wanted ? undefined : textOf(file);
      if (text === undefined) {
        open.delete(file);
        await rpc.sendNotification("textDocument/didClose", { textDocument: { uri } });
      } else if (text !== document.text) {
        open.set(file, { text, version: document.version + 1 });
        await rpc.sendNotification("textDocument/didChange", {
          textDocument: { uri, version: document.version + 1 },
          contentChanges: [{ text }],
        });
      }
    }
    if (open.has(wanted)) return;
    open.set(wanted, { text: wantedText, version: 1 });
    const languageId = wanted.endsWith(".jsx") ? "javascriptreact" : (LANGUAGE_IDS[format?.name ?? ""] ?? format?.name);
    await rpc.sendNotification("textDocument/didOpen", {
      textDocument: { uri: uriOf(wanted), languageId, version: 1, text: wantedText },
    });
  }

  const rootUri = pathToFileURL(paths.root).href;
  let capabilities: Record<string, unknown>;
  try {
    capabilities = await within(deadline, async () => {
      await changesOnDisk();
      const answer = await rpc.sendRequest<{ capabilities?: Record<string, unknown> } | null>("initialize", {
        processId: process.pid,
        rootUri,
        workspaceFolders: [{ uri: rootUri, name: basename(paths.root) }],
        capabilities: CAPABILITIES,
        initializationOptions: plan.initializationOptions,
      });
      await rpc.sendNotification("initialized", {});
      return answer?.capabilities ?? {};
    });
  } catch (error) {
    signal.removeEventListener("abort", connection.close);
    await connection.close();
    throw error;
  }

  let first = true;
  return {
    capabilities,
    uriOf,
    async open(source): Promise<void> {
      if (!open.has(source.file)) await synchronise(source);
    },
    close(): Promise<void> {
      signal.removeEventListener("abort", connection.close);
      return connection.close();
    },
    get alive(): boolean {
      return connection.alive;
    },
    get busy(): boolean {
      return work.size > 0;
    },
    prepare: (source, readyBy) =>
      within(readyBy + 5000, async () => {
        const changes = await changesOnDisk();
        const created = changes.some(({ uri, type }) => type === 1 && /\.pyi?$/.test(uri));
        if (isPyright && created) setBusy("listing", true);
        if (changes.length > 0) await rpc.sendNotification("workspace/didChangeWatchedFiles", { changes });
        await synchronise(source);
        if (first || changes.length > 0) lastSign = performance.now();
        // A server that has yet to say anything may be about to report that it is loading.
        const quiet = (): number => (!first ? 50 : diagnosed || capabilities.diagnosticProvider ? 200 : 1000);
        while (
          (work.size > 0 || performance.now() - lastSign < quiet()) &&
          performance.now() < readyBy &&
          connection.alive
        )
          await sleep(20);
        first = false;
      }),
    request: (method, params, by) => within(by, () => rpc.sendRequest(method, params)),
  };
}
