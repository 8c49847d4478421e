import type { Group } from "../../../framework/command.ts";
import { importMemory } from "./import.ts";
import { consolidate, learn, raw, write } from "./learn.ts";
import { context, exportRecords, list, recall, show, stats } from "./read.ts";
import { approve, defer, forget, inbox, merge, reject, retire, revise, undo } from "./review.ts";
import { add, contest, decay, note, promote, propose, prune, reinforce } from "./write.ts";

export default {
  summary: "Claims that last: proposed by anyone, reviewed by a person, recalled with their evidence.",
  example: 'waymark memory add "Always run the tests before publishing."\nwaymark memory recall publishing',
  commands: {
    add,
    propose,
    note,
    promote,
    recall,
    context,
    list,
    show,
    inbox,
    approve,
    reject,
    revise,
    defer,
    merge,
    undo,
    contest,
    reinforce,
    retire,
    forget,
    consolidate,
    learn,
    write,
    raw,
    import: importMemory,
    decay,
    prune,
    stats,
    export: exportRecords,
  },
} satisfies Group;
