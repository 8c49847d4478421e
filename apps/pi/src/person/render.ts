// How results look in Pi's terminal. All text goes through Pi's `Text`, which wraps: a line wider than the terminal
// would crash Pi's regular mode.
import { describeError, plural, stripControls } from "@x/core/internal";
import type { DigestDetails } from "../events/tool-calls.ts";
import type { Component, Modules, Pi, RenderContext, Renderers, Theme } from "../host.ts";
import { gistOf, textOf } from "../messages.ts";
import type { Runtime } from "../runtime.ts";
import { fromFirstError, PREVIEW_LINES, withoutMarkup } from "./preview.ts";

function painted(theme: Theme, text: string): string {
  const lines = stripControls(text).trimEnd().split("\n");
  return lines.map((line) => theme.fg("toolOutput", line)).join("\n");
}

/** The first lines, and how to see more. */
function preview({ tui }: Modules, text: string, theme: Theme, context: RenderContext, always?: string): Component {
  const body = new tui.Text(painted(theme, text), 0, 0);
  return {
    invalidate: () => body.invalidate(),
    render(width) {
      const lines = body.render(width);
      const hidden = lines.length - PREVIEW_LINES;
      const note = [hidden > 0 && plural(hidden, "more line"), always].filter(Boolean).join(", ");
      const hint = `${theme.fg("muted", `(${note},`)} ${context.keyHint("app.tools.expand", "to expand")}${theme.fg("muted", ")")}`;
      return ["", ...lines.slice(0, PREVIEW_LINES), ...(note ? new tui.Text(hint, 0, 0).render(width) : [])];
    },
  };
}

/** For one of our own tools. */
export function toolRenderers(modules: Modules, name: string): Renderers {
  const { Text } = modules.tui;
  return {
    renderCall: (args, theme) =>
      new Text(`${theme.fg("toolTitle", theme.bold(name))} ${theme.fg("accent", stripControls(gistOf(args)))}`, 0, 0),
    renderResult: (result, { expanded }, theme, context) =>
      expanded
        ? new Text(`\n${painted(theme, textOf(result))}`, 0, 0)
        : preview(modules, withoutMarkup(textOf(result)), theme, context),
  };
}

/** Draws a digested shell result as what the model saw, and when expanded with the original above it. */
export function showOriginals(pi: Pi, modules: Modules, current: () => Runtime): void {
  /** The original is read only once someone expands the result, and is never written to Pi's session. */
  function original(capture: string, { state, invalidate }: RenderContext): string {
    if (state.waymarkOriginal === undefined) {
      state.waymarkOriginal = "Loading…";
      const load = async (): Promise<string> => current().main.conversation.views.original(capture);
      void load()
        .catch(describeError)
        .then((text) => {
          state.waymarkOriginal = text;
          invalidate();
        });
    }
    return String(state.waymarkOriginal);
  }

  pi.registerToolRenderer((name, next) => {
    const own = next();
    const drawOwn = own?.renderResult;
    if ((name !== "bash" && name !== "powershell") || !drawOwn) return own;
    return {
      ...own,
      renderResult(result, how, theme, context) {
        // Pi's renderer runs in any case, since it stops its own timer, and it must get its own component back.
        const plain = drawOwn(result, how, theme, {
          ...context,
          lastComponent: context.state.waymarkPlain as Component,
        });
        context.state.waymarkPlain = plain;
        const capture = (result.details as DigestDetails | undefined)?.waymark?.capture;
        if (!capture) return plain;
        if (!how.expanded) return preview(modules, fromFirstError(textOf(result)), theme, context, "original kept");
        const part = (title: string, text: string): string => `\n${theme.fg("accent", title)}\n${painted(theme, text)}`;
        const both = [
          part(`Original (all of it: waymark out raw ${capture})`, original(capture, context)),
          part("What the model saw", textOf(result)),
        ];
        return new modules.tui.Text(both.join("\n"), 0, 0);
      },
    };
  });
}
