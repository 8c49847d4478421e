import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@x/test-fixtures";

/** Every page of the manual, with its text. */
export const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
  ...readdirSync(join(ROOT, "packages")).map((name) => `packages/${name}/README.md`),
].map((page) => ({ page, text: readFileSync(join(ROOT, page), "utf8") }));
