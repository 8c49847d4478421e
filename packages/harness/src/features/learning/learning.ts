import type { WiredLibraries } from "../../libraries/libraries.ts";
import type { LearningRun, LearnOptions } from "./automatic.ts";
import type { HistoryOptions } from "./consolidation.ts";
import { isLeased, waitingFor } from "./lease.ts";
import { type LearningSpend, learningSpend } from "./ledger.ts";
import type { LentModel } from "./models.ts";
import type { HistoryOffer } from "./offer.ts";
import { hindranceTo } from "./schedule.ts";

/** Learning from past conversations with a model. `harness.consolidate` does it on request. */
export interface Learning {
  /** How many conversations no model has read, and what reading them would cost. It calls no model. */
  offer(options?: HistoryOptions): Promise<HistoryOffer>;
  /** Keeps `run` away from the conversations that are there now. Call it when a person turns the offer down. */
  decline(): Promise<void>;
  /** Whether the settings, the daily cap and earlier failures allow a run with this host's model now, and none is about to start. */
  isDue(model: Pick<LentModel, "host" | "gapMs">): Promise<boolean>;
  /** Reads what is new, if that is due. All that it finds waits for review. It never throws, so it need not be awaited. */
  run(options?: LearnOptions): Promise<LearningRun>;
  spent(options?: { since?: Date }): LearningSpend;
}

export function openLearning(libraries: WiredLibraries): Learning {
  return {
    offer: async (options) => (await import("./offer.ts")).offerHistory(libraries, options),
    decline: async () => (await import("./offer.ts")).declineHistory(libraries),
    isDue: async (model) =>
      (await hindranceTo(libraries, model)) === undefined && !isLeased(libraries.workspace, waitingFor(model.host)),
    run: async (options) => (await import("./automatic.ts")).learnByItself(libraries, options),
    spent: ({ since } = {}) => learningSpend(libraries, since),
  };
}
