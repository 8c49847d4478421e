const MACRO = String.raw`(?:_*[A-Z][A-Za-z\d]*(?:_[A-Z][A-Z\d]*)+_*|__[A-Z]+)\b`;
const ARGUMENTS = String.raw`(?: ?\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\))?`;

/** Places where a macro stands for an attribute or for nothing, and where the grammar allows no name. */
const PLACES = [
  // Alone on a line, and neither a return type, a function's head nor an element of a list.
  String.raw`^[ \t]*${MACRO}${ARGUMENTS}(?=[ \t]*\n(?!\s*(?:[{,;)?:|&+"]|\w+ ?\()))`,
  // Before a type and a name.
  String.raw`^[ \t]*${MACRO}${ARGUMENTS}(?= +[\w:<>,]+[ *&\n]+[\w:~]+)`,
  String.raw`(?<=\b(?:namespace \w+|class|struct) )${MACRO}${ARGUMENTS}(?=\s*\{| \w+\s*[{:])(?<!(?:class|struct) \w+(?=\s*\{))`,
  // After a list of parameters.
  String.raw`(?<=\)(?: const)?)(?:\s+(?:${MACRO}|__[a-z_]+\b)${ARGUMENTS})+(?=\s*[;{])`,
];

/** A macro around the type that starts a declaration, as in `LIB_API(int) f(void)`. */
const WRAPPED_TYPE = /^([A-Z_]\w*\()([\w *]+)\)(?=[ \n]+\w+ ?[(;[])/gm;

/** The text with each character but line breaks turned into a space. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

/** C or C++ with the macros that most often break a parse blanked out. */
export function withoutMacros(source: string): string {
  return source
    .replace(WRAPPED_TYPE, (_, open: string, type: string) => `${blank(open)}${type} `)
    .replace(new RegExp(PLACES.join("|"), "gm"), blank);
}
