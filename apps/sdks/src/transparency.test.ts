import { describe } from "vitest";
import { VARIANTS } from "../test/apps/index.ts";
import { itIsTransparent } from "../test/transparency.ts";

// The next major of `ai` has a file of its own, in which the adapter imports it too.
const { "AI SDK 7": _, ...apps } = VARIANTS;
for (const [seed, [name, open]] of Object.entries(apps).entries()) describe(name, () => itIsTransparent(open, seed));
