import { isUtf8 } from "node:buffer";
import { stripControls } from "@x/core";
import type { Remark } from "./remarks.ts";

/** Colours, a cleared line, and the controls that plain text has. Everything else can hide or reorder text. */
const HARMLESS = /(\x1b\[[\d;]*[mK]|[\r\f\0\u200e\u200f]+)/;
const SUSPECT = /[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\u061c\u202a-\u202e\u2066-\u2069]|\udb40/;

/** Whether output that starts so is no text. Names parted by NULs, as from `find -print0`, are text. */
export function isBinary(start: Buffer): boolean {
  const head = start.subarray(0, 8192);
  const text = head.toString("latin1");
  const controls = text.match(/[\x01-\x06\x0e-\x1a]/g)?.length ?? 0;
  const hasNul = head.includes(0);
  return (
    controls > Math.max(2, text.length / 20) ||
    (hasNul && (text.includes("\0\0") || !isUtf8(start.subarray(0, head.lastIndexOf(0)))))
  );
}

/** Text without terminal commands and direction overrides. It adds a remark if there were any. */
export function withoutControls(text: string, remarks: Remark[]): string {
  if (!SUSPECT.test(text)) return text;
  const parts = text.split(HARMLESS);
  const stripped = parts.map((part, at) => (at % 2 === 0 ? stripControls(part) : part)).join("");
  if (stripped !== text) {
    remarks.push({
      kind: "stripped",
      text: "Terminal commands or text-direction controls were taken out of this output.",
    });
  }
  return stripped;
}
