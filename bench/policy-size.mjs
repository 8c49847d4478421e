// The size of the standing policy and of the tools' definitions.
import { createHarness, definitionsOf, textFor } from "@x/harness";
import { encode } from "gpt-tokenizer";
import { report, scratch } from "./measure.mjs";

const [cwd, home] = [scratch(), scratch()];
const standing = [];
for (const toolset of ["lean", "full"]) {
  const conversation = createHarness({ cwd, home, host: "pi" }).conversation({
    id: toolset,
    toolset,
    runChild: () => {},
  });
  const text = textFor(await conversation.start(), "system") + JSON.stringify(definitionsOf(conversation.tools));
  standing.push({ toolset, "o200k tokens": encode(text).length });
}
report("The policy and every tool, in Pi (target: at most 650 tokens when lean)", standing);
