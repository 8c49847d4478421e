/** One line of output as a person would have seen it. */
export interface Line {
  /** Its place in the output, from 1. */
  number: number;
  /** Without terminal codes, overwritten progress or a CI runner's prefix. */
  text: string;
  /** Whether any of it was printed in red. */
  red: boolean;
  /** How many times in a row it was printed. */
  times: number;
}
