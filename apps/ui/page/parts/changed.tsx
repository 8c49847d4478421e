import type { VNode } from "preact";
import { useState } from "preact/hooks";

/**
 * The page follows the store, so an item can change between a person's reading it and their answer. Gives a banner
 * until they have read it again. A `revision` that is `undefined` is not watched.
 */
export function useChangeBanner(revision: string | undefined): VNode | undefined {
  const [seen, setSeen] = useState(revision);
  if (seen !== revision && (seen === undefined || revision === undefined)) setSeen(revision);
  else if (seen !== revision) {
    return (
      <p role="alert" class="banner">
        This item changed while it was open, and is shown as it is now.{" "}
        <button type="button" onClick={() => setSeen(revision)}>
          I have read it again
        </button>
      </p>
    );
  }
  return undefined;
}
