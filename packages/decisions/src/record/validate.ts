import { byteLength, isAnchor, oneLine, refuseSecrets, stripControls, WaymarkError } from "@x/core/internal";
import type { Choice, DecisionContent, DecisionInput } from "./decision.ts";

export const MAX_TEXT_BYTES = 16_384;
const MAX_TOTAL_BYTES = 131_072;
export const MAX_LIST = 32;

const isText = (value: unknown): boolean => typeof value === "string";
const maybeText = (value: unknown): boolean => value === undefined || isText(value);
const isListOf = (value: unknown, test: (item: never) => boolean): boolean =>
  Array.isArray(value) && (value as never[]).every(test);
const isChoice = (choice: Choice): boolean =>
  isText(choice?.text) && isListOf(choice.pros, isText) && isListOf(choice.cons, isText);

/** What is wrong with the shape of a decision, if anything. */
export function shapeFault(value: unknown): string | undefined {
  const { at, title, context, choices, chosen, rationale, maker, reported, files, anchors, supersedes, source } =
    (value ?? {}) as DecisionContent;
  if (!isText(context) || !maybeText(rationale) || !maybeText(title))
    return "the context, rationale and title must be text";
  if (!isListOf(choices, isChoice)) return "the choices must be a list of text, each with its reasons";
  if (!Number.isInteger(chosen) || chosen < 1 || chosen > choices.length) {
    return `the decision must be the number of a choice, from 1 to ${choices.length}`;
  }
  if ((maker !== "human" && maker !== "agent") || typeof reported !== "boolean")
    return "the maker must be human or agent";
  if (!isText(at) || Number.isNaN(Date.parse(at))) return "the time must be a date";
  if (!isListOf(files, isText) || !isListOf(supersedes, isText)) return "files and supersedes must be lists of text";
  if (!isListOf(anchors, isAnchor)) return "the anchors are not valid";
  return source === undefined || (isText(source?.ref) && maybeText(source.status))
    ? undefined
    : "the source has no name";
}

function clean(text: string, what: string): string {
  const tidy = stripControls(text).trim();
  if (!tidy) throw new WaymarkError("usage", `${what} is empty.`);
  if (byteLength(tidy) > MAX_TEXT_BYTES)
    throw new WaymarkError("limit", `${what} is longer than ${MAX_TEXT_BYTES} bytes.`);
  refuseSecrets(tidy, what);
  return tidy;
}

function cleanChoice({ text, pros, cons }: Choice): Choice {
  const reasons = (list: string[]): string[] => list.map((reason) => clean(reason, "A reason"));
  return { text: clean(text, "A choice"), pros: reasons(pros), cons: reasons(cons) };
}

function checkChoices(choices: readonly Choice[], least: number): void {
  const texts = choices.map(({ text }) => oneLine(text).normalize("NFKC").toLowerCase());
  const repeated = choices.find((_, at) => texts.indexOf(texts[at] ?? "") !== at);
  if (repeated)
    throw new WaymarkError("usage", `The choice "${oneLine(repeated.text)}" is given twice, and choices must differ.`);
  if (choices.length < least) {
    throw new WaymarkError("usage", "A decision needs two or more choices.", {
      hint: "Name the alternative that was turned down.",
    });
  }
}

/** A decision fit to store. Throws, naming the fault, if it is malformed, too large or holds a secret. */
export function toContent(
  input: DecisionInput & Partial<Pick<DecisionContent, "title" | "source">> & Pick<DecisionContent, "at" | "reported">,
  leastChoices: number,
): DecisionContent {
  const { at, title, context, chosen, rationale, maker, source, files = [], anchors = [], supersedes = [] } = input;
  const choices = (Array.isArray(input.choices) ? input.choices : []).map((choice) =>
    typeof choice === "string"
      ? { text: choice, pros: [], cons: [] }
      : { text: choice?.text, pros: choice?.pros ?? [], cons: choice?.cons ?? [] },
  );
  if (choices.length < leastChoices) checkChoices([], leastChoices);
  const fault = shapeFault({ ...input, choices, files, anchors, supersedes });
  if (fault) throw new WaymarkError("usage", `This is not a decision: ${fault}.`);
  if ([choices, files, anchors, supersedes].some((list) => list.length > MAX_LIST)) {
    throw new WaymarkError(
      "limit",
      `A decision holds at most ${MAX_LIST} choices, files, anchors and superseded ids each.`,
    );
  }
  const content: DecisionContent = {
    at: new Date(at).toISOString(),
    ...(title?.trim() && { title: clean(oneLine(title), "The title") }),
    context: clean(context, "The context"),
    choices: choices.map(cleanChoice),
    chosen,
    ...(rationale?.trim() && { rationale: clean(rationale, "The rationale") }),
    maker,
    reported: maker === "human" && input.reported,
    files: [...new Set(files.map((file) => clean(oneLine(file), "A file").replace(/^\.\/|\/$/g, "")))],
    anchors: anchors.map(({ kind, target, fingerprint }) => ({
      kind,
      target: clean(target, "An anchor"),
      fingerprint,
    })),
    supersedes: [...new Set(supersedes)],
    ...(source && {
      source: {
        ref: clean(source.ref, "The source"),
        ...(source.status && { status: clean(source.status, "The status") }),
      },
    }),
  };
  checkChoices(content.choices, leastChoices);
  if (byteLength(JSON.stringify(content)) > MAX_TOTAL_BYTES) {
    throw new WaymarkError("limit", `The decision is larger than ${MAX_TOTAL_BYTES} bytes.`);
  }
  return content;
}
