import { share } from "@x/harness/internal";
import { command } from "../../framework/command.ts";
import { refuseAgent } from "../../framework/person.ts";

export default command({
  summary: "Publish decisions and records to .waymark/shared/ (a person only)",
  effect: "person",
  usage: "[ID…]",
  arity: [0, Number.POSITIVE_INFINITY],
  details: "Evidence stays private. With no ids, this publishes corrections and retirements of what is already shared.",
  example: "waymark share m3f9k2ab d4h7x0qe && git add .waymark/shared",
  async run(call) {
    refuseAgent(call, "share decisions and memories");
    const items = await share(call.libraries, call.args);
    const written = items.filter((item) => item.written).map(({ file }) => `Wrote ${file}`);
    const next =
      written.length > 0 ? "Commit .waymark/shared/; teammates then run `waymark trust`." : "Nothing new to share.";
    return { data: { items, omitted: 0 }, text: [...written, next].join("\n") };
  },
});
