// Once an agent has any `wrapToolCall`, LangChain ends the run when a tool throws, unless the error is a
// `ToolInvocationError`. Catching the error instead would hide it from the app's own middleware, such as a retry.
import { MiddlewareError, ToolInvocationError } from "langchain";
import { overriding } from "../overriding.ts";

/** An interrupt, or another signal that LangGraph passes up through a tool. */
const isGraphSignal = (error: unknown): boolean =>
  (error as { is_bubble_up?: unknown } | undefined)?.is_bubble_up === true;

/**
 * A child that waits for a person interrupts its parent, and goes on when the parent is resumed. A resume reaches every
 * child that waits, so the person must be shown the questions of all.
 */
export function passUpSignals(thrown: readonly unknown[]): void {
  const signals = thrown.filter(isGraphSignal) as Array<{ interrupts?: unknown[] }>;
  const first = signals.find(({ interrupts }) => interrupts) ?? signals[0];
  if (first?.interrupts) first.interrupts = signals.flatMap(({ interrupts = [] }) => interrupts);
  if (first) throw first;
}

/**
 * What to throw for a tool's error. To other middleware it is that error, with its class and its message. If none of
 * them handles it, LangChain asks what kind it is, and then gives the model the message that it would without us.
 */
function survivable(thrown: unknown): unknown {
  if (isGraphSignal(thrown) || ToolInvocationError.isInstance(thrown) || MiddlewareError.isInstance(thrown))
    return thrown;
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const forModel = `${thrown}\n Please fix your mistakes.`;
  let hasBeenAsked = false;
  return new Proxy(error, {
    has: (target, name) => name === "~brand" || name in target,
    get(target, name) {
      if (name === "~brand") {
        hasBeenAsked = true;
        return "ToolInvocationError";
      }
      return name === "message" && hasBeenAsked ? forModel : Reflect.get(target, name);
    },
  });
}

/** The tool itself must throw that, since LangChain hides an error of a middleware's own in a `MiddlewareError`. */
export function survivingErrors<T extends object>(tool: T): T {
  const own = tool as { invoke(...args: unknown[]): Promise<unknown> };
  const invoke = (...args: unknown[]): Promise<unknown> =>
    own.invoke(...args).catch((error) => Promise.reject(survivable(error)));
  return overriding(own, { invoke }) as T;
}
