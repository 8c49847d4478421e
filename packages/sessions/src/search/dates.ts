import { DAY_MS } from "@x/core/internal";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH =
  "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
const DAY = String.raw`(\d{1,2})(?:st|nd|rd|th)?\b`;
const WRITTEN = String.raw`\b(?:(in|of|during|since|last|early|late|mid)[ -])?(?:${DAY} (?:of )?)?(${MONTH})\b\.?(?: ${DAY})?(?:,? ?((?:19|20)\d\d)\b)?`;

interface Period {
  year?: number;
  month: number;
  day?: number;
}

function periodsIn(query: string): Period[] {
  const periods: Period[] = [];
  for (const [, year, month, day] of query.matchAll(/\b((?:19|20)\d\d)-(0[1-9]|1[0-2])(?:-(\d\d))?\b/g)) {
    periods.push({ year: Number(year), month: Number(month) - 1, day: Number(day) || undefined });
  }
  for (const [, lead, first, name = "", second, year] of query.matchAll(new RegExp(WRITTEN, "gi"))) {
    // "may", "march" and "dec" are ordinary words too.
    if (!lead && !first && !second && !year && !/^[A-Z][a-z]{3,}$/.test(name)) continue;
    const month = MONTHS.indexOf(name.slice(0, 3).toLowerCase());
    periods.push({ year: Number(year) || undefined, month, day: Number(first ?? second) || undefined });
  }
  return periods.slice(0, 4);
}

/** How near a time is to the dates that a query names, from 0 to 1; `undefined` if it names none. */
export function dateCloseness(query: string): ((time: number) => number) | undefined {
  const periods = periodsIn(query);
  if (periods.length === 0) return undefined;
  const byDay = new Map<number, number>();
  const closeness = (time: number, { year = new Date(time).getUTCFullYear(), month, day }: Period): number => {
    const start = Date.UTC(year, month, day ?? 1);
    const last = day ? start : Date.UTC(year, month + 1, 0);
    // People speak of a thing after it happens more often than before.
    return Math.exp(-Math.max(0, 3 * (start - time), time - last) / (7 * DAY_MS));
  };
  return (time) => {
    const day = Math.floor(time / DAY_MS);
    const value = byDay.get(day) ?? Math.max(...periods.map((period) => closeness(day * DAY_MS, period)));
    byDay.set(day, value);
    return value;
  };
}
