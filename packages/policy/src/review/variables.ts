import { type Judgement, readOnly, unknown } from "./rule.ts";

const HARMLESS = /^(LC_\w+|LANG|LANGUAGE|TZ|TERM|COLUMNS|LINES|CI|IFS|NO_COLOR|FORCE_COLOR|CLICOLOR\w*|GREP_COLORS?)$/;
const STEERING =
  /^(PATH|HOME|ENV|SHELL\w*|BASH\w*|PS4|PROMPT_COMMAND|CDPATH|TMPDIR|LESS\w*|EDITOR|VISUAL|\w*PAGER|(LD|DYLD|GIT|XDG|NODE|RIPGREP|TAR|WAYMARK)_\w+|PYTHON\w*|PERL\w*)$/;

/** Judges setting a variable. An `exported` one reaches programs, so it must be known to be harmless. */
export function judgeVariable(assignment: string, exported: boolean): Judgement {
  const name = /^\w*/.exec(assignment)?.[0] ?? "";
  if (/^((GIT_)?PAGER=(cat)?|GIT_OPTIONAL_LOCKS=0)$/.test(assignment) || HARMLESS.test(name)) return readOnly();
  const steers = !name || STEERING.test(name) || (exported && !/^[a-z]+$/.test(name));
  return steers ? unknown(`sets ${name || "a variable"}, which can change what a program does`) : readOnly();
}
