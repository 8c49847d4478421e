// What checking anchors adds to a warm recall of ten records, each anchored to an item of this repository's own source.
// Usage: node bench/memory-anchors.mjs
import { fileURLToPath } from "node:url";
import { openMemory } from "@x/memory-governance";
import { openNavigator } from "@x/nav";
import { compare, report, scratch } from "./measure.mjs";

const TARGETS = [
  "errors.ts::describeError",
  "hash.ts::hashOf",
  "ids.ts::resolveId",
  "time.ts::parseMoment",
  "config/load.ts::loadConfig",
  "files/confine.ts::confine",
  "log/event-log.ts::openEventLog",
  "search/terms.ts::splitWords",
  "secrets/mask.ts::maskSecrets",
  "text/bounded.ts::fitText",
];

const navigator = openNavigator({
  root: fileURLToPath(new URL("../packages/core/src", import.meta.url)),
  cacheDir: scratch(),
});
const dir = scratch();
const [checking, plain] = [openMemory({ dir, resolveAnchor: navigator.checkAnchor }), openMemory({ dir })];
for (const target of TARGETS)
  plain.add({ claim: `The contract of ${target} is settled.`, anchors: [await navigator.anchor(target)] });
const { items } = await checking.recall("contract");
if (items.filter(({ freshness }) => freshness === "fresh").length !== 10)
  throw new Error("Ten fresh records were expected.");

const times = await compare({ checked: () => checking.recall("contract"), unchecked: () => plain.recall("contract") });
await navigator.close();
report("Anchor checks in a warm recall (target: at most 10 ms added)", [
  { "checked ms": times.checked, "unchecked ms": times.unchecked, "added ms": times.checked - times.unchecked },
]);
