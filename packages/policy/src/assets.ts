import { dirname } from "node:path";
import { findAsset } from "@x/core/internal";

/** The folder of the policy that ships with the package. */
export function builtInPolicyDir(assets?: string): string {
  return dirname(findAsset("policy/standing.md", { assets, moduleUrl: import.meta.url }));
}
