import { command } from "../../framework/command.ts";
import { refuseAgent } from "../../framework/person.ts";
import { memoryOf } from "./memory/open.ts";
import { decisionsOf } from "./open-decisions.ts";

export default command({
  summary: "Publish decisions and records to .waymark/shared/ (a person only)",
  usage: "[ID…]",
  arity: [0, Number.POSITIVE_INFINITY],
  details: "Evidence stays private. With no ids, this publishes corrections and retirements of what is already shared.",
  example: "waymark share m3f9k2ab d4h7x0qe && git add .waymark/shared",
  async run(call) {
    refuseAgent(call, "share decisions and memories");
    const [memory, decisions] = [await memoryOf(call), decisionsOf(call)];
    const isDecision = (id: string): boolean => /^\s*d/i.test(id);
    const decided = call.args.filter(isDecision).map((id) => decisions.get(id).id);
    const records = memory.share(call.args.length > 0 ? call.args.filter((id) => !isDecision(id)) : undefined);
    const items = [...records, ...decisions.share(decided)];
    const written = items.filter((item) => item.written).map(({ file }) => `Wrote ${file}`);
    const next =
      written.length > 0 ? "Commit .waymark/shared/; teammates then run `waymark trust`." : "Nothing new to share.";
    return { data: { items, omitted: 0 }, text: [...written, next].join("\n") };
  },
});
