import { WaymarkError } from "../errors.ts";

const isPromise = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | null | undefined)?.then === "function";

function refusal(what: string, method: string): WaymarkError {
  return new WaymarkError("storage", `The ${what} storage's ${method}() returns a promise, and must be synchronous.`, {
    hint: "Use a synchronous driver, or keep the data in memory and load and save it around each call.",
  });
}

/** A caller's storage, whose methods throw if they return a promise. We could not know whether such a write was kept. */
export function synchronous<T extends object>(storage: T, what: string): T {
  return new Proxy({} as T, {
    get(_, name) {
      const member: unknown = Reflect.get(storage, name);
      if (typeof member !== "function") return member;
      return (...args: unknown[]): unknown => {
        if (member.constructor.name === "AsyncFunction") throw refusal(what, String(name));
        const result: unknown = member.apply(storage, args);
        if (!isPromise(result)) return result;
        // Nobody waits for it, so its failure would end the process.
        result.then(undefined, () => undefined);
        throw refusal(what, String(name));
      };
    },
  });
}
