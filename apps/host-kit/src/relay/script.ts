// The hook's side of the relay: a shell script that hands its event to the running MCP server, and starts Node only if
// no server answers.
//
// Hosts can call an MCP tool as a hook themselves, but then have no other way when the server is gone. Codex never
// starts a dead server again, and `claude --strict-mcp-config` starts none, so a guard that fails closed would refuse
// every call from then on.
//
// Each server has a folder, `servers/MACHINE-HOSTPID-PID`, with two named pipes. A hook leaves its event there in a file,
// writes its process id to `calls`, and reads from `alive`. Nothing is ever written to that: the read ends if the server
// dies. The server answers in a second file, and wakes the hook with a signal that does nothing to any other process.
import { shellQuote } from "@x/core/internal";
import { FIND_NODE } from "../install/plugin-files.ts";

export const SERVERS = "servers";
export const WAKE = "URG";
/** Containers that share a home have the same process ids, and names of their own. */
export const MACHINE_NAME = "/proc/sys/kernel/hostname";
/** The first line of an answer. */
export const ANSWER = { silent: "silent", reply: "reply", failure: "failure" } as const;

interface Relay {
  /** The hook's program, as the shell spells it. */
  program: string;
  /** The variable that names the plugin's data folder. */
  dataVariable: string;
  /** The events to hand over. Others, and so all that speak for the user, always get a process. */
  served: readonly string[];
}

/** The script that a host runs for each event, with the event's name as its argument. */
export function relayScript({ program, dataVariable, served }: Relay): string {
  return `#!/bin/sh
${FIND_NODE}
name=$1
finish() {
  trap '' ${WAKE}
  case $1 in
    ${ANSWER.silent}) exit 0 ;;
    ${ANSWER.reply}) command -p cat <&5; exit $? ;;
    ${ANSWER.failure}) command -p cat <&5 >&2; exit 1 ;;
  esac
  printf '%s' "$event" | "$node" ${program} "$name"
  exit $?
}
woken() {
  trap '' ${WAKE}
  read -r answer <&5 || answer=
  finish "$answer"
}
case $name in ${served.map(shellQuote).join("|")})
  machine=
  [ ! -r ${MACHINE_NAME} ] || read -r machine < ${MACHINE_NAME}
  for server in "$${dataVariable}/${SERVERS}/$machine-$PPID"-*; do
    [ -p "$server/alive" ] && kill -0 "\${server##*-}" 2>/dev/null || continue
    event=$(command -p cat)
    { printf '%s' "$event" > "$server/$$.event" && true > "$server/$$.answer"; } 2>/dev/null || finish
    # Opening a pipe for both reading and writing never waits.
    {
      exec 4>&-
      trap woken ${WAKE}
      echo $$ 1<> "$server/calls" && read -r nothing <&3
      woken
    } 4<> "$server/alive" 3< "$server/alive" 5< "$server/$$.answer"
    finish
  done
esac
exec "$node" ${program} "$name"
`;
}
