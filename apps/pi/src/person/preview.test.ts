import { expect, it } from "vitest";
import { fromFirstError, withoutMarkup } from "./preview.ts";

it("moves a failure's first error into sight, and leaves other digests as they are", () => {
  const noise = Array.from({ length: 9 }, (_, n) => `step ${n}`);
  const digest = (verdict) => [verdict, ...noise, "TypeError: no", "end"].join("\n");
  expect(fromFirstError(digest("FAIL exit 1"))).toBe("FAIL exit 1\n…\nstep 8\nTypeError: no\nend");
  for (const text of [digest("PASS"), "FAIL exit 1\nerror: no\nend", ["FAIL exit 1", ...noise].join("\n")])
    expect(fromFirstError(text)).toBe(text);
});

it("takes the markup from our blocks, and from nothing else", () => {
  const child = '<waymark-result child="child 1" status="done">\na &lt; b &amp;lt;\n</waymark-result>';
  expect(withoutMarkup(`${child}\nreturn "&lt;";`)).toBe('child 1 · done\na < b &lt;\nreturn "&lt;";');
});
