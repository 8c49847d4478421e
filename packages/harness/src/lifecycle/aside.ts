import { describeError } from "@x/core";
import type { Session } from "./session.ts";

/** Does a side job. If it fails, the person is told, and the event's other actions still go out. */
export function aside<T>(session: Session, job: () => Promise<T>): Promise<T | undefined> {
  return job().catch((error) => void session.live.notices.push(describeError(error)));
}

/** Does each step as a side job, and gives the texts that they yield. */
export async function each(session: Session, steps: Array<() => Promise<string | undefined>>): Promise<string[]> {
  const texts: string[] = [];
  for (const step of steps) {
    const text = await aside(session, step);
    if (text) texts.push(text);
  }
  return texts;
}
