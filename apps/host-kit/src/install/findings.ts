import { describeError } from "@x/core";
import type { Finding } from "@x/harness";

/** Runs each check. One that throws becomes a fault, and the others still run. */
export async function findingsOf(
  command: string,
  checks: ReadonlyArray<() => Finding[] | Promise<Finding[]>>,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const check of checks) {
    try {
      findings.push(...(await check()));
    } catch (error) {
      const fix = `Fix what that names, and check that \`${command}\` starts.`;
      findings.push({ ok: false, what: describeError(error), fix });
    }
  }
  return findings;
}
