import { renderHint } from "../hints.ts";
import type { Lookup, Place } from "../servers/lookup.ts";
import { hitLines } from "./find.ts";
import { fit, type RenderOptions } from "./fit.ts";

function labelled(place: Place): Place {
  const label = place.byNameOnly ? "by name only" : place.inText && "in a string or comment";
  return label ? { ...place, text: `${place.text} [${label}]` } : place;
}

/** The answer to a lookup as text. An approximate or incomplete one says so on its first line. */
export function renderLookup(
  { relation, name, items, omitted, text, precision, server, note }: Lookup,
  options: RenderOptions = {},
): string {
  const count = relation === "hover" ? (text ? "" : ": nothing") : `: ${items.length + omitted}`;
  const how = precision === "exact" ? server : `${precision}: ${note}`;
  return fit(
    [`${relation} of ${name}${count} (${how})`, ...(text?.split("\n") ?? []), ...hitLines(items.map(labelled))],
    [omitted && `${omitted} more; ${renderHint({ kind: "nav.more-places" }, options)}`],
    options,
  );
}
