import { WaymarkError } from "./errors.ts";

/** The present time. Libraries take one as an option so that tests can move it. */
export type Clock = () => Date;

/** Milliseconds in a day. */
export const DAY_MS = 86_400_000;
const UNITS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: DAY_MS, w: 7 * DAY_MS };

/** A moment given as an age (`90m`, `7d`, `2w`) or as an ISO date or time. */
export function parseMoment(text: string, now: Date): Date {
  const age = /^(\d+(?:\.\d+)?)\s*([smhdw])$/i.exec(text.trim());
  const unit = UNITS[age?.[2]?.toLowerCase() ?? ""];
  const moment = age && unit ? new Date(now.getTime() - Number(age[1]) * unit) : new Date(text.trim());
  if ((age || /^\d{4}-\d{2}-\d{2}/.test(text.trim())) && !Number.isNaN(moment.getTime())) return moment;
  throw new WaymarkError("usage", `"${text}" is not a time.`, {
    hint: "Give an age such as 90m, 12h or 7d, or a date such as 2026-03-01.",
  });
}

/** How long ago, in its largest unit: `just now`, `5m ago`, `3d ago`. */
export function formatAge(then: Date | string, now: Date): string {
  const elapsed = now.getTime() - new Date(then).getTime();
  for (const name of ["d", "h", "m"]) {
    const count = Math.floor(elapsed / (UNITS[name] ?? 1));
    if (count >= 1) return `${count}${name} ago`;
  }
  return "just now";
}
