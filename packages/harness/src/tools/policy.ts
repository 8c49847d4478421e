import * as z from "zod/mini";
import { policyOf } from "../features/standing.ts";
import { tool } from "./tool.ts";

export const policy = tool({
  name: "waymark_policy",
  description: "Load a module of working guidance, such as coding or research.",
  brief: "{module}: working guidance",
  synonyms: { module: ["name", "topic"] },
  needs: ["policy"],
  uses: ["libraries", "state", "toolNames"],
  readOnly: true,
  charge: "injected",
  input: () => ({ module: z.string() }),
  async run({ module }, caller) {
    const loaded = await policyOf(caller, caller.toolNames);
    return loaded.module(module).text;
  },
});
