// What a person or an agent would run without Waymark. Each is a label for the table, and a command line.
import { shellQuote } from "@x/core/internal";

/** A word that most source files have. */
export const COMMON_WORD = "return";

/** The longest word of a sentence, which is what one would grep for. */
export const keyword = (sentence) => sentence.match(/[A-Za-z]+/g).sort((a, b) => b.length - a.length)[0];

export function plainCommands({ home, target, sentence, transcripts, build }) {
  const file = shellQuote(target.file);
  const word = keyword(sentence(0));
  return {
    nothing: ["true", ["true"]],
    build: ["the command alone", ["sh", build, "0"]],
    log: ["cat of the log", ["cat", `${home}/build.log`]],
    grepLog: ["grep of the log", ["grep", "-n", "error", `${home}/build.log`]],
    notes: ["grep of a file of notes", ["grep", "-i", word, `${home}/notes.txt`]],
    transcripts: ["grep of the transcripts", ["grep", "-rci", word, transcripts]],
    files: ["git ls-files", ["git", "ls-files"]],
    status: ["git status", ["git", "status", "--short"]],
    common: ["git grep", ["git", "grep", "-nF", COMMON_WORD]],
    keyword: ["git grep", ["git", "grep", "-nF", word]],
    name: ["git grep", ["git", "grep", "-nF", target.name]],
    ctags: ["ctags of the file", ["ctags", "-f", "-", target.file]],
    lines: ["sed", ["sed", "-n", target.lines, target.file]],
    cat: ["cat", ["sh", "-c", `cat ${file}`]],
  };
}
