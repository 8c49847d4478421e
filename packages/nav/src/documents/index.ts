import type { Structure } from "../item.ts";

/** A format that is read by key path or heading. Its parser is loaded on first use. */
export interface DocumentFormat {
  name: string;
  extensions: string[];
  load(): Promise<{ read(text: string, fingerprints: boolean): Structure }>;
}

/** The document formats. */
export const DOCUMENTS: readonly DocumentFormat[] = [
  { name: "json", extensions: [".json", ".jsonc", ".babelrc", ".eslintrc", ".swcrc"], load: () => import("./json.ts") },
  { name: "yaml", extensions: [".yaml", ".yml"], load: () => import("./yaml.ts") },
  { name: "toml", extensions: [".toml", "Cargo.lock", "Pipfile"], load: () => import("./toml.ts") },
  { name: "markdown", extensions: [".md", ".markdown", ".mdx"], load: () => import("./markdown.ts") },
];
