// Whether a value could be a secret, by its own look.

const PLACEHOLDER =
  /^(?:[$%<{[(*@&!\\`]|\.{3}|…|(.)\1+$|(?:true|false|null|nil|none|undefined|string|str|number|required|optional|redacted|hidden|masked|empty|unset|missing|invalid|expired|yes|no|on|off|pass|passwd|password|pwd|secret|token)\W*$|(?:your|my)[-_]|.*(?:xxxx|\.{3}|…|[$#]\{|\$\(|\{\{))/i;
const REFERENCE =
  /^(?:[A-Za-z_$]\w*(?:(?:\??\.|::|->)[A-Za-z_$]\w*)+[;,)]*$|[\w.$:]+[([<]|\.{0,2}\/[\w.-]+\/|~\/|[a-z]+:\/\/|(?:workspace|npm|catalog|file):|[~^]?\d+\.\d+\.\d+(?:-[\w.]+)?$)/;
/** Letters that could be read aloud: they have a vowel, and no long run without one. */
const isWord = (run: string): boolean => /[aeiouy]/i.test(run) && !/[^aeiouy]{5}/i.test(run);

/** Not a variable, a placeholder or a word that stands for the value. */
export const isValue = (value: string): boolean => !PLACEHOLDER.test(value);

/** A value, and not an expression, a path or an address. */
export const isLiteral = (value: string): boolean => isValue(value) && !REFERENCE.test(value);

/** A literal that no name or word of prose would be: it has a digit or a sign in it. */
export const isOdd = (value: string): boolean =>
  isLiteral(value) && /[\d!#%^*+@?]/.test(value) && /[A-Za-z]/.test(value);

/** Whether a value looks drawn at random. Names such as `OAuth2Token` or `HS256-signed` are mostly words. */
export function looksRandom(value: string): boolean {
  if (value.length < 12 || !/^[\w+/=.~-]+$/.test(value) || !isValue(value)) return false;
  // Makers' documentation marks its keys, and a type's name is capitalised words.
  if (/EXAMPLE|^(?:[A-Z][a-z]{2,}){2,}\d{0,3}$|^[a-z]\w*\.[A-Z]\w*[a-z]{2}$/.test(value)) return false;
  if (/^[0-9a-f-]{16,}$/i.test(value)) return /\d/.test(value) && /[a-f]/i.test(value);
  const hasDigit = /\d/.test(value);
  if (!/[A-Za-z]/.test(value) || (!hasDigit && (value.length < 20 || !/[a-z][A-Z]/.test(value)))) return false;
  const words = (value.match(/[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])|[_./-](?:[a-z]{1,2}(?=[_./-]|$))?/g) ?? []).filter(
    (run) => !/^[A-Za-z]/.test(run) || isWord(run),
  );
  const digitRuns = value.match(/\d+/g)?.length ?? 0;
  // Each further group of digits makes a name less likely.
  return words.join("").length / value.length < Math.min(0.8, 0.42 + 0.09 * digitRuns);
}
