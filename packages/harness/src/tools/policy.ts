import * as z from "zod/mini";
import { tool } from "./tool.ts";

export const policy = tool({
  name: "waymark_policy",
  description: "Load a module of working guidance, such as coding or research.",
  needs: ["policy"],
  readOnly: true,
  charge: "injected",
  input: () => ({ module: z.string() }),
  run: async ({ module }, session) => (await session.policy()).module(module).text,
});
