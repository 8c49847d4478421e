// What a collapsed result shows the person. Expanding it gives the model's text as it is.

export const PREVIEW_LINES = 8;

const TROUBLE = /\b(?:\w*error|fail(?:ed|ure)?|fatal|panic(?:ked)?|\w*exception|not ok)\b/i;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"' };

/** A failed command's verdict, and then its digest from just above the first error if that would be out of sight. */
export function fromFirstError(digest: string): string {
  const [verdict = "", ...lines] = digest.split("\n");
  const at = verdict.startsWith("FAIL") ? lines.findIndex((line) => TROUBLE.test(line)) : -1;
  return at < PREVIEW_LINES - 3 ? digest : [verdict, "…", ...lines.slice(at - 1)].join("\n");
}

/** Our blocks without the tags and escapes that are there for the model. A tag's attributes become a heading. */
export function withoutMarkup(text: string): string {
  return text.replace(
    /^<(waymark-[a-z]+)([^>\n]*)>\n(.*?)\n<\/\1>$/gms,
    (_block, _tag, attributes: string, body: string) => {
      const heading = [...attributes.matchAll(/"([^"]*)"/g)].map(([, value]) => value).join(" · ");
      return `${heading && `${heading}\n`}${body}`.replace(/&(amp|lt|gt|quot);/g, (all, name) => ENTITIES[name] ?? all);
    },
  );
}
