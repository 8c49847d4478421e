import type { Fix } from "../fixes/fixes.ts";

/** What a reader should know beside the output. `text` is the remark as a sentence for the store's reader. */
export type Remark = { text: string } & (
  | {
      kind: /** The verdict and status, where the output does not carry them. */
        | "status"
        /** The command could not be started, or its input could not be read. */
        | "not-run"
        /** It left a process running whose output is not kept. */
        | "still-running"
        /** There is no capture, or writing it failed. */
        | "not-kept"
        /** Part of the output, or of the command's input, is missing. */
        | "partial"
        /** Secrets were masked. */
        | "masked"
        /** Control characters that could mislead were taken out. */
        | "stripped"
        | "binary"
        | "not-utf8"
        /** Some text reads like an instruction to the agent. */
        | "addresses-agent"
        | "changed-during"
        /** The pattern of interest was stopped before the end. */
        | "interest-stopped"
        /** Why a wait ended, or that what it waited for never came. */
        | "wait"
        /** How the failures differ from the reader's last run. The result's `change` has the names. */
        | "change";
    }
  /** This failure was seen, and got past, before. */
  | { kind: "earlier-fix"; fix: Fix; lesson?: string }
);

/** The remarks as sentences. */
export const textsOf = (remarks: readonly Remark[]): string[] => remarks.map(({ text }) => text);

/** Adds a remark to an answer whose text is already made. */
export function addRemark(answer: { remarks: Remark[]; notes: string[] }, remark: Remark): void {
  answer.remarks.push(remark);
  answer.notes.push(remark.text);
}
