import { type Cause, causesOf } from "../fixes/fingerprint.ts";
import { type Recognised, recognise } from "./recognisers/index.ts";
import type { Recogniser } from "./recognisers/recogniser.ts";
import type { Sample } from "./sample.ts";

/** What is made of an output before any budget applies. */
export interface Analysis {
  sample: Sample;
  recognised: Recognised;
  causes: Cause[];
}

export function analyse(sample: Sample, recognisers: readonly Recogniser[] | undefined, root: string): Analysis {
  const recognised = recognise(sample.lines, recognisers, sample.complete);
  return { sample, recognised, causes: causesOf(sample.lines, recognised.failures, root) };
}
