import type { Group } from "../../framework/command.ts";
import { cancel, forget, history, list, prune, recap, verify, watch } from "./manage.ts";
import { diff, digest, exec, raw, search, show, transform } from "./read.ts";

export default {
  summary: "Read, search and manage the output that `waymark run` has kept.",
  example: "waymark out search last ECONNREFUSED",
  commands: {
    list,
    show,
    search,
    digest,
    raw,
    transform,
    exec,
    diff,
    watch,
    cancel,
    history,
    recap,
    verify,
    forget,
    prune,
  },
} satisfies Group;
