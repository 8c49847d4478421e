/** One sentence for each way in which arguments that fitted the JSON schema `old` would not fit `now`. */
export function schemaBreaks(path, old, now) {
  if (!now) return [`${path} is gone`];
  if (now.anyOf && !old.anyOf) {
    return now.anyOf.some((choice) => schemaBreaks(path, old, choice).length === 0) ? [] : [`${path} has changed`];
  }
  const types = [now.type ?? old.type].flat();
  const isWider = types.includes(old.type) || (old.type === "integer" && types.includes("number"));
  if (old.type && !isWider) return [`${path} was ${old.type}, and is ${now.type}`];
  const refused = now.enum ? (old.enum ?? ["any value"]).filter((value) => !now.enum.includes(value)) : [];
  const required = (now.required ?? []).filter((name) => !old.required?.includes(name));
  return [
    ...refused.map((value) => `${path} no longer takes ${value}`),
    ...required.map((name) => `${path}.${name} is now required`),
    ...(old.items ? schemaBreaks(`${path}[]`, old.items, now.items ?? old.items) : []),
    ...Object.entries(old.properties ?? {}).flatMap(([name, schema]) =>
      schemaBreaks(`${path}.${name}`, schema, now.properties?.[name]),
    ),
  ];
}
