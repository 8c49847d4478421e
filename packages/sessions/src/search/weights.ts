/** The ranking's constants. `bench/sessions-recall.mjs` cross-validates them. */
export const WEIGHTS = {
  /** BM25's saturation and length normalisation. */
  k: 1,
  b: 0.6,
  /** Two query words side by side, and a word that only begins like one, against the word itself. */
  phrase: 0.4,
  prefix: 0.3,
  /** The share of a word that counts for the messages around it. A question lends most to its answer. */
  answer: 0.6,
  next: 0.15,
  previous: 0.2,
  secondNext: 0.2,
  secondPrevious: 0.1,
  /** A word in more than this share of turns says nothing about their neighbours. */
  common: 0.4,
  /** The whole conversation's match, and a date in the query, against the best turn's match. */
  conversation: 0.3,
  date: 0.5,
  /** Factors for kinds of turn, against a user's statement. */
  assistant: 0.8,
  tool: 0.6,
  question: 0.9,
  opening: 1.15,
};

export type Weights = typeof WEIGHTS;
