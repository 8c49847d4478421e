import { fileURLToPath } from "node:url";

/** The folder of the policy that ships with the package. */
export function builtInPolicyDir(): string {
  return fileURLToPath(new URL("../assets/policy", import.meta.url));
}
