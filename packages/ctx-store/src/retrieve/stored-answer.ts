import { answer } from "../answer/answer.ts";
import { checkAnswerOptions, READ_BYTES } from "../run/recording.ts";
import type { AnswerOptions, RunResult } from "../run/request.ts";
import type { Setting } from "../setting.ts";
import { readStart } from "../store/reader.ts";
import type { Stored } from "../store/record.ts";
import { sampleStored } from "./lines.ts";

/** The answer that a run gives, made from its capture. */
export async function answerStored(
  setting: Setting,
  stored: Stored,
  options: AnswerOptions,
  notes: string[] = [],
): Promise<RunResult> {
  const { capture } = stored;
  const { budget, interest } = checkAnswerOptions(setting, options);
  const analyse = async () =>
    (await import("../digest/analyse.ts")).analyse(sampleStored(stored, interest), setting.recognisers, capture.root);
  const output = { stored, start: readStart(stored, Math.max(budget, READ_BYTES)), kept: "yes", analyse } as const;
  const { shown: _, ...said } = await answer(output, {
    budget,
    interest,
    check: options.check,
    hint: setting.hint,
    notes,
  });
  return { id: capture.id, exitCode: capture.exitCode, verdict: capture.verdict, ...said, capture };
}
