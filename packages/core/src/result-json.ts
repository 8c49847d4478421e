import { inspect } from "node:util";

/** What a tool returned, as text. Rows of a database may hold a BigInt or refer to each other, which JSON cannot say. */
export function resultJson(value: unknown): string {
  try {
    return JSON.stringify(value) ?? "";
  } catch {
    return inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null });
  }
}
