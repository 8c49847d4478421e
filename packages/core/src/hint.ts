/** A next step, as data. Each library has a union of these, whose kinds start with its name, as in `nav.use-search`. */
export interface Hint {
  readonly kind: string;
}

/** Words a hint for one reader. Answer `undefined` to keep the wording for the command line. */
export type WordHint<H extends Hint = Hint> = (hint: H) => string | undefined;

/** The option that every `renderX` with hints takes. */
export interface HintOptions<H extends Hint> {
  wordHint?: WordHint<H> | undefined;
}

/** The next step after an error: worded for the command line, and as data. */
export interface Advice {
  hint: string;
  next: Hint;
}
