import { escapeText } from "./escape.ts";

/** The colours of every page, in light and dark. */
export const PAGE_COLOURS = `
:root { color-scheme: light dark; --page: #f7f7f4; --card: #fff; --ink: #1d2125; --soft: #59626b; --line: #d9dcdf; --yes: #17663a; --no: #a3341f; --link: #0b57b0; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #14171a; --card: #1d2125; --ink: #e6e8ea; --soft: #a2abb4; --line: #363c42; --yes: #74d19b; --no: #f2a08e; --link: #8ab8f5; }
}
`;

const BASE_STYLE = `${PAGE_COLOURS}* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 48rem; padding: 1.5rem 1rem 4rem; background: var(--page); color: var(--ink); font: 1rem/1.55 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.7rem; }
h2 { margin: .25rem 0 .5rem; font-size: 1.15rem; line-height: 1.35; }
p { margin: .5rem 0; }
a { color: var(--link); }
code { font: .88em ui-monospace, monospace; }
article { margin: 1rem 0; padding: 1rem 1.1rem; border: 1px solid var(--line); border-radius: .6rem; background: var(--card); scroll-margin: 1rem; }
.meta { margin: 0; color: var(--soft); font-size: .88rem; }
.yes { color: var(--yes); }
.no { color: var(--no); }
@media print {
  :root { color-scheme: light; --page: #fff; }
  body { max-width: none; padding: 0; font-size: 10.5pt; }
  article { break-inside: avoid; }
}
`;

/** A page that can load nothing and run nothing, for phones, dark mode and print. `body` is markup: escape what goes in it. */
export function htmlPage({ title, style, body }: { title: string; style: string; body: string }): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeText(title)}</title>
<style>${BASE_STYLE}${style}</style>
</head>
<body>
<h1>${escapeText(title)}</h1>
${body}
</body>
</html>
`;
}
