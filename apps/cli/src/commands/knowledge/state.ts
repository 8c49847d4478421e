import { bound, copiedFrom } from "@x/core/internal";
import { copiesOf, findStranded, shareState } from "@x/core/states";
import { adopt as adoptInto, split as splitOff } from "@x/harness/internal";
import { command, type Group } from "../../framework/command.ts";
import { confirmPerson, refuseAgent } from "../../framework/person.ts";
import { describeRestored } from "./restore.ts";

const list = command({
  summary: "List state that no folder uses any more",
  effect: "reads",
  example: "waymark state list",
  list: true,
  run(call) {
    const data = bound(findStranded(call.workspace), call.limit(20));
    const lines = data.items.map(({ id, root, holds }) => `${id}  ${root}  (${holds.join(", ")})`);
    if (data.omitted > 0) lines.push(`[${data.omitted} more; add --all to see them]`);
    return { data, text: lines.join("\n") || "No state is stranded." };
  },
});

const adopt = command({
  summary: "Merge a stranded state into this project's (a person only)",
  effect: "person",
  usage: "ID",
  arity: [1, 1],
  details: "It works as `restore` does: nothing is overwritten, and approvals, settings and trust come along.",
  example: "waymark state adopt dir-3f9a",
  async run(call) {
    const [id = ""] = call.args;
    refuseAgent(call, "adopt a state");
    const plan = await adoptInto(call.libraries, id, { dryRun: true });
    await confirmPerson(call, "adopt this state", describeRestored(plan));
    const items = await adoptInto(call.libraries, id);
    return { data: { items, omitted: 0 }, text: describeRestored(items) };
  },
});

const split = command({
  summary: "Give this copy of a repository a state of its own (a person only)",
  effect: "person",
  details: "It starts as a copy of the original's state, less captures. Restart any agent that is running here.",
  example: "waymark state split --empty",
  options: { empty: { help: "Start with no memory, decisions or notebooks" } },
  async run(call) {
    const { empty } = call.flags;
    const original = copiedFrom(call.workspace)?.root;
    const copies = original ? [original] : copiesOf(call.workspace);
    const question = `give this repository ${empty ? "an empty" : "its own copy of the"} state`;
    const preview =
      copies.length > 0
        ? `The present state stays with ${copies.join(", ")}.`
        : "No other repository is known to use the present state.";
    await confirmPerson(call, question, preview);
    const data = await splitOff(call.libraries, { empty });
    return { data, text: `This repository now has a state of its own, ${data.id}.` };
  },
});

const share = command({
  summary: "Let this copy of a repository use the original's state (a person only)",
  effect: "person",
  details: "What the copy has gathered so far is merged in. Restart any agent that is running here.",
  example: "waymark state share",
  async run(call) {
    await confirmPerson(call, "share one state between this repository and its original");
    const data = shareState(call.workspace);
    return { data, text: `This repository now shares the state ${data.id} with its original.` };
  },
});

export default {
  summary: "State follows a project by itself. These commands are for when it could not.",
  example: "waymark state list",
  commands: { list, adopt, split, share },
} satisfies Group;
