const PIECES = /'[^']*'|"[^"]*"|[^'"]+|./gs;
const CALL_OPERATOR = /(^|[;\n|({]|&&)(\s*)&(?!&)/g;

/**
 * A PowerShell line as the Bash line that runs the same programs, which is what the guard reads. In PowerShell a
 * backslash is only itself, and `&` before a program's path calls it.
 */
export function asBash(line: string): string {
  return line.replace(PIECES, (piece, at: number) => {
    if (piece.startsWith("'")) return piece;
    const escaped = piece.replaceAll("\\", "\\\\");
    if (piece.startsWith('"')) return escaped;
    // What follows a quoted word is not the start of a statement.
    return escaped.replace(CALL_OPERATOR, (whole, before: string, space: string) =>
      before === "" && at > 0 ? whole : before + space,
    );
  });
}
