import { useLayoutEffect, useRef } from "preact/hooks";

function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select, form *");
}

/** Calls the function that a pressed key names, unless the person is typing. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      const action = latest.current[event.key];
      // A key that is held down must not answer one item after another.
      const isHeld = event.repeat && !"jk".includes(event.key);
      if (!action || isHeld || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
