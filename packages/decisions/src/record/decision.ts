import type { Anchor } from "@x/core";

/** One option, with what speaks for and against it. */
export interface Choice {
  text: string;
  pros: string[];
  cons: string[];
}

/** What is stored of a decision. Only its anchors ever change. */
export interface DecisionContent {
  /** When it was decided, as ISO time. */
  at: string;
  /** A short name, where an imported decision has one. */
  title?: string;
  /** The question, and what led to it. */
  context: string;
  choices: Choice[];
  /** The number of the choice that was taken, from 1. */
  chosen: number;
  rationale?: string;
  maker: "human" | "agent";
  /** Whether it is only someone's report that a human chose. */
  reported: boolean;
  /** Related files and folders, from the root with `/`. */
  files: string[];
  anchors: Anchor[];
  supersedes: string[];
  /** Where an imported decision came from, and its status there. */
  source?: { ref: string; status?: string };
}

/** A decision, and what has happened to it since. */
export interface Decision extends DecisionContent {
  id: string;
  /** `inactive` is an imported decision that its source calls proposed, rejected, reverted or the like. */
  status: "current" | "superseded" | "inactive";
  supersededBy: string[];
  /** Whether it was published to, or came from, `.waymark/shared/`. */
  shared: boolean;
}

/** A decision to record. It needs two or more distinct choices. */
export interface DecisionInput {
  context: string;
  choices: ReadonlyArray<string | (Partial<Choice> & { text: string })>;
  /** From 1. */
  chosen: number;
  rationale?: string;
  maker: "human" | "agent";
  files?: readonly string[];
  anchors?: readonly Anchor[];
  /** Ids, or their starts. */
  supersedes?: readonly string[];
}

/** A decision from elsewhere. It may have a single choice, and `supersedes` may name import keys. */
export interface ImportedDecision extends DecisionInput {
  /** Names the original. A key that has been seen is a no-op, even if its decision was forgotten. So is a decision's id. */
  importKey: string;
  at?: string;
  title?: string;
  source?: DecisionContent["source"];
}

/** The start of an id, as it is shown. */
export function shortId(id: string): string {
  return id.slice(0, 8);
}

/** The choice that was taken. */
export function chosenOf({ choices, chosen }: DecisionContent): Choice {
  return choices[chosen - 1] as Choice;
}

/** The choices that were not taken. */
export function rejectedOf({ choices, chosen }: DecisionContent): Choice[] {
  return choices.filter((_, at) => at !== chosen - 1);
}

/** Who decided, in words. */
export function describeMaker({ maker, reported }: DecisionContent): string {
  return maker === "agent" ? "an agent" : reported ? "a human (reported, not confirmed)" : "a human";
}
