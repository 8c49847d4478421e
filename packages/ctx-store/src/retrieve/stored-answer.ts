import { answer } from "../answer/answer.ts";
import type { Remark } from "../answer/remarks.ts";
import type { OpenStore } from "../open-store.ts";
import { checkAnswerOptions, READ_BYTES } from "../run/recording.ts";
import type { AnswerOptions, RunResult } from "../run/request.ts";
import { readStart } from "../store/reader.ts";
import type { Stored } from "../store/record.ts";
import { sampleStored } from "./lines.ts";

/** The answer that a run gives, made from its capture. */
export async function answerStored(
  store: OpenStore,
  stored: Stored,
  options: AnswerOptions,
  remarks: Remark[] = [],
): Promise<RunResult> {
  const { capture } = stored;
  const { budget, interest } = checkAnswerOptions(store, options);
  const analyse = async () =>
    (await import("../digest/analyse.ts")).analyse(sampleStored(stored, interest), store.recognisers, capture.root);
  const output = { stored, start: readStart(stored, Math.max(budget, READ_BYTES)), kept: "yes", analyse } as const;
  const { shown: _, ...said } = await answer(output, {
    budget,
    interest,
    check: options.check,
    wordHint: store.wordHint,
    remarks,
  });
  return { id: capture.id, exitCode: capture.exitCode, verdict: capture.verdict, ...said, capture };
}
