// A shell has one EXIT trap, so a command that sets its own would replace ours. For such a command alone, both are made
// to run: first its own, whose output belongs to the result, and then ours.
//
// Claude Code puts these lines into the same text as the command. So that the patterns below see only the command, the
// lines never spell what they look for: the builtin is quoted, and each pattern has a letter in brackets.

/** Runs `__waymark_keep` with a status, in silence, and with the command's output as descriptor 3. */
const keep = (status: string): string => `{ __waymark_keep ${status} || :; } 3>&1 >/dev/null 2>&1`;

const OUR_TRAP = `builtin "trap" '${keep("$?")}' EXIT`;

/** zsh has a list of functions to call after the trap. It calls them in subshells too. */
const IN_ZSH = `__waymark_last() { { __waymark_status=$?; [ "$ZSH_SUBSHELL" != 0 ] || ${keep("$__waymark_status")}; } 2>/dev/null; }
zshexit_functions+=(__waymark_last)`;

/**
 * In Bash, a function stands in for the builtin and puts our lines around any new handler. The handler sees the status
 * that it would have seen, and may end with an `exit` of its own.
 */
const IN_BASH = `__waymark_enter() {
  __waymark_status=$1
  exit() { [ "$BASH_SUBSHELL" != 0 ] || ${keep('"${1-$__waymark_status}"')}; builtin exit "\${1-$__waymark_status}"; }
  return "$1"
}
__waymark_chain() {
  [ "$BASH_SUBSHELL" = 0 ] || return 0
  eval "set -- $(builtin "trap" -p EXIT)"
  case \${3-} in *__waymark_*) return 0 ;; esac
  builtin "trap" '{ __waymark_enter $? && :; } 2>/dev/null; '"\${3-}"'
${keep("$__waymark_status")}' EXIT
}
eval 'trap() { builtin "trap" "$@" || return; { __waymark_chain || :; } 2>/dev/null; }'`;

/**
 * Shell text that calls `__waymark_keep` with the status as the shell exits. Bash ties three kinds of trap to the function
 * that sets them, and before version 5 may not tell a subshell its traps. Then the builtin is left alone.
 */
export const EXIT_HANDLING: string = `case "\${ZSH_EXECUTION_STRING+zsh}:\${BASH_VERSION-}:\${ZSH_EXECUTION_STRING-}\${BASH_EXECUTION_STRING-}" in
zsh:*tra[p]\\ *)
${IN_ZSH} ;;
:[1-4].*|*tra[p]\\ *\\ DEBU[G]*|*tra[p]\\ *\\ RETUR[N]*|*tra[p]\\ -\\ *ER[R]*)
${OUR_TRAP} ;;
*tra[p]\\ *)
${OUR_TRAP}
if ! shopt -qo posix; then
${IN_BASH}
fi ;;
*)
${OUR_TRAP} ;;
esac
`;
