import { compactHits } from "./hits.ts";
import { compactJson } from "./json.ts";
import { compactPaths } from "./paths.ts";

/** A shorter form of a tool's result. */
export interface Compacted {
  text: string;
  /** It says all that the original said. If not, it counts what it left out, and the caller must keep the original. */
  whole: boolean;
}

/** Options of `compactResult`. */
export interface CompactOptions {
  /** Above this many characters, hits, JSON and other text may be cut short. */
  budget?: number;
  /** Cut text of no known shape to its two ends. */
  cutProse?: boolean;
}

const SMALLEST = 400;
/** Larger results are only cut, so that the work stays small. */
const LARGEST = 4 << 20;
const WORTHWHILE_SHARE = 0.9;

function bothEnds(text: string, budget: number): Compacted {
  const head = text.slice(0, budget * 0.8).replace(/\n[^\n]{0,400}$/, "");
  const tail = text.slice(-budget * 0.2).replace(/^[^\n]{0,400}\n/, "");
  const firstCut = head.split("\n").length;
  const lastCut = text.slice(0, -tail.length).split("\n").length;
  return {
    text: `${head}\n[${text.length - head.length - tail.length} characters left out, in lines ${firstCut}-${lastCut}]\n${tail}`,
    whole: false,
  };
}

function byShape(text: string, budget: number): Compacted | undefined {
  if (text.length > LARGEST) return undefined;
  const lines = text.trimEnd().split(/\r?\n/);
  const shaped = compactJson(text, budget) ?? compactHits(lines, budget);
  const paths = shaped ? undefined : compactPaths(lines);
  return paths ? { text: paths, whole: true } : shaped;
}

/** Shortens search hits, lists of paths and JSON. It gives nothing where that would save little. Never give it a file's text. */
export function compactResult(
  text: string,
  { budget = 8000, cutProse = false }: CompactOptions = {},
): Compacted | undefined {
  if (text.length < SMALLEST) return undefined;
  const shaped = byShape(text, budget);
  const isStillLong = (shaped?.text ?? text).length > 2 * budget;
  const result = cutProse && isStillLong ? bothEnds(text, budget) : shaped;
  return result && result.text.length <= text.length * WORTHWHILE_SHARE ? result : undefined;
}
