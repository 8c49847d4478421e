import type { Hint } from "@x/core";
import type { CaptureHint } from "@x/ctx-store";

/** Words the captures' next steps for a model that has our tools. It names only what those tools take. */
export function wordCaptureHint(given: Hint): string | undefined {
  const hint = given as CaptureHint;
  switch (hint.kind) {
    case "output.more":
      return `More: waymark_output with id ${hint.id} and lines or search`;
    case "output.lines":
      return `ask for lines ${hint.from}-${hint.to}`;
    case "output.column":
      return `go on with lines ${hint.line}@${hint.column}`;
    case "output.diff":
      return `waymark_output with id ${hint.after} and diff ${hint.before} has them`;
    case "output.more-matches":
    case "output.more-captures":
      return "narrow the search";
    case "output.more-rows":
      return "add a step such as top or count";
    case "output.more-changes":
      return "search either capture";
    case "output.list":
      return "waymark_output with search and no id finds past runs";
    case "output.foreground":
      return "Run it in the foreground. The output is kept either way.";
    case "output.raw":
    case "output.cancel":
    case "output.forget":
    case "output.shell":
      return "";
    default:
      return undefined;
  }
}
