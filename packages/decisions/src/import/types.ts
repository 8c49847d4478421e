import type { ImportedDecision } from "../record/decision.ts";

/** What decision records in other formats hold. Give `decisions` to `import`. */
export interface ImportPlan {
  decisions: ImportedDecision[];
  /** Files and fields that could not be read. */
  problems: string[];
  /** Those of the paths that hold no decision in a known format. */
  unrecognised: string[];
}

/** A decision as one format gives it. */
export interface Draft extends Omit<ImportedDecision, "importKey" | "supersedes" | "source"> {
  /** Its id in its own store. Without one, its file names it. */
  id?: string;
  status?: string;
  /** Ids, file names or numbers of other records. */
  supersedes: string[];
  supersededBy: string[];
}
