// The lean tool list reaches every tool through one. Whoever looks at a call needs the real tool behind it.
import { asArguments } from "@x/core/internal";

export const GATEWAY = "waymark";

/** A call, by its tool's name and its arguments. */
export interface NamedCall {
  name: string;
  args?: unknown;
}

/** The call that a call of the gateway stands for. Any other call, and one that names no tool, comes back as it is. */
export function throughGateway(given: Partial<NamedCall>): NamedCall {
  const call = { ...given, name: given.name ?? "" };
  if (call.name !== GATEWAY) return call;
  const { tool, args, arguments: spelledOut, ...beside } = asArguments(call.args) ?? {};
  if (typeof tool !== "string" || !tool.trim()) return call;
  // As in "nav outline".
  const [name = "", action] = tool
    .trim()
    .toLowerCase()
    .replace(/^waymark[\s_.]/, "")
    .split(/[\s.]+/);
  const inner = asArguments(args ?? spelledOut);
  return { name: `waymark_${name}`, args: inner ? { ...(action && { action }), ...beside, ...inner } : args };
}
