import { fileURLToPath } from "node:url";

/** The path of a file that ships with the library. */
export function assetPath(name: string): string {
  return fileURLToPath(new URL(`../assets/nav/${name}`, import.meta.url));
}
