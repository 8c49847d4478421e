// Apart, since only an agent's `nav show` needs the conversation's state and memory.
export { openAgent, remindOfFiles } from "@x/harness/internal";
