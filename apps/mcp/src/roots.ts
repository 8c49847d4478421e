import { fileURLToPath } from "node:url";
import {
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type ServerContext,
} from "@modelcontextprotocol/server";

/** The newer protocol has no notice of a change, so an answer is used only for a burst of calls. */
const FRESH_MS = 2000;

/** The client's roots, as folders. */
export interface Roots {
  /** The folders, or in the newer protocol the result that asks for them. */
  get(context: ServerContext): Promise<string[] | InputRequiredResult>;
  changed(): void;
}

function foldersOf(roots: ReadonlyArray<{ uri: string }>): string[] {
  return roots.flatMap(({ uri }) => {
    try {
      return [fileURLToPath(uri)];
    } catch {
      return [];
    }
  });
}

export function trackRoots(era: "legacy" | "modern"): Roots {
  let folders: string[] = [];
  let freshUntil = 0;
  return {
    async get({ mcpReq }) {
      if (era === "modern") {
        const answer = inputResponse(mcpReq.inputResponses, "roots");
        if (answer.kind === "roots") {
          folders = foldersOf(answer.roots);
          freshUntil = Date.now() + FRESH_MS;
        } else if (!mcpReq.inputResponses && Date.now() > freshUntil) {
          return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
        }
      } else if (Date.now() > freshUntil) {
        const answer = await mcpReq.send({ method: "roots/list" }, { timeout: 3000 }).catch(() => undefined);
        if (answer) folders = foldersOf(answer.roots);
        // A client that does not answer is not waited for again.
        freshUntil = answer ? Date.now() + FRESH_MS : Number.POSITIVE_INFINITY;
      }
      return folders;
    },
    changed() {
      freshUntil = 0;
    },
  };
}
