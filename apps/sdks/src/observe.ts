import type { Admission } from "@x/harness";

/** Runs an admitted call. Its value or its error goes to the app as it is. */
export async function observed<T>(admission: Admission, run: () => T): Promise<Awaited<T>> {
  try {
    const value = await run();
    admission.ended(value);
    return value;
  } catch (error) {
    admission.ended(error);
    throw error;
  }
}
