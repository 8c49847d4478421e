import { clip, fitLines, oneLine, plural } from "@x/core/internal";
import type { Line } from "../digest/line.ts";
import { renderHint } from "../hints.ts";
import { linesOf } from "../retrieve/lines.ts";
import { maskerFor } from "../retrieve/masker.ts";
import type { Answer, Output, Shape } from "./answer.ts";
import { withoutControls } from "./controls.ts";
import { headerOf } from "./header.ts";
import { textsOf } from "./remarks.ts";

const PAGE_BYTES = 16 << 10;
const INDEX_ROWS = 30;
const SCANNED_BYTES = 8 << 20;
/** From the coarsest kind of landmark to the finest. The first kind that the rest has is used. */
const LANDMARKS: readonly RegExp[] = [
  /^(?:commit [0-9a-f]{7}|==> .* <==$)/,
  /^diff --git /,
  /^(?:(?:export|pub|public|async|default|static|abstract) )*(?:function|class|def|fn|func|impl|struct|enum|interface|trait|module)\b/,
  /^#{1,3} \S|^@@ /,
];

type Mark = Pick<Line, "number" | "text">;

function indexOf(output: Output, from: number): string[] {
  const kinds: Mark[][] = LANDMARKS.map(() => []);
  const files: Mark[] = [];
  const steps: Mark[] = [];
  const step = Math.ceil((output.stored.capture.lines - from + 1) / 10);
  let file: string | undefined;
  let scanned = 0;
  for (const line of linesOf(output.stored, from)) {
    const kind = LANDMARKS.findIndex((pattern) => pattern.test(line.text));
    if ((kinds[kind]?.length ?? 5000) < 5000) kinds[kind]?.push({ number: line.number, text: line.text.slice(0, 200) });
    const hitIn = /^([^\s:]{1,200}\.\w+):/.exec(line.text)?.[1];
    if (hitIn && hitIn !== file && files.length < 5000) files.push({ number: line.number, text: hitIn });
    file = hitIn ?? file;
    if ((line.number - from) % step === 0) steps.push(line);
    scanned += line.text.length + 1;
    if (scanned > SCANNED_BYTES) break;
  }
  const marks = [...kinds, files].find((found) => found.length > 1) ?? steps;
  const mask = maskerFor(output.stored);
  const every = Math.ceil(marks.length / INDEX_ROWS);
  const rows = marks
    .filter((_, at) => at % every === 0)
    .map(({ number, text }) => `${number}: ${clip(oneLine(mask(text.slice(0, 2000))), 90)}`);
  const reach = scanned > SCANNED_BYTES ? "the next 8 MB" : "the rest";
  return [`Index of ${reach}${every > 1 ? ` (1 in ${every} landmarks)` : ""}:`, ...rows];
}

/** Reading that is too long to pass whole: its start unchanged, then where things are in the rest. */
export function firstPage(output: Output, shape: Shape): Answer {
  const { capture } = output.stored;
  const remarks = [...shape.remarks];
  const room = Math.max(PAGE_BYTES, shape.budget - 4096);
  const start = maskerFor(output.stored)(withoutControls(output.start.toString(), remarks));
  const lines = fitLines(start.split("\n").slice(0, -1), room).items;
  const page = lines.length > 0 ? lines.join("\n") : clip(start, room);
  const next = lines.length + 1;
  const rows = [
    `${headerOf(output, shape.budget)} · ${lines.length > 0 ? `lines 1-${lines.length} follow` : "the start of line 1 follows"}`,
    page,
    `… ${plural(capture.lines - lines.length, "more line")}, from line ${next}${capture.partial ? `; ${capture.partial}` : ""}`,
    ...(capture.lines > next ? indexOf(output, next) : []),
    ...textsOf(remarks),
    renderHint({ kind: "output.more", id: capture.id }, shape.wordHint),
  ];
  return { form: "page", text: `${rows.join("\n")}\n`, notes: [], remarks, shown: [] };
}
