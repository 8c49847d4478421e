import { type Anchor, checkAnchors, WaymarkError } from "@x/core/internal";
import { type Decision, shortId } from "./decision.ts";
import type { Store } from "./store.ts";
import { toContent } from "./validate.ts";

/** Each anchor as the code is now. One whose code is gone is kept, so that its warning stays. */
async function renewed({ options }: Store, anchors: readonly Anchor[]): Promise<Anchor[]> {
  const { resolveAnchor, renewAnchor } = options;
  if (!resolveAnchor || !renewAnchor) {
    throw new WaymarkError("usage", "Anchors cannot be renewed without resolveAnchor and renewAnchor.", {
      hint: "Pass both to openDecisions, or give the new anchors.",
    });
  }
  const result: Anchor[] = [];
  for (const anchor of anchors) {
    const { freshness } = await checkAnchors([anchor], resolveAnchor);
    result.push((freshness === "changed" && (await renewAnchor(anchor))) || anchor);
  }
  return result;
}

/** Replaces a decision's anchors, or renews them. Nothing is written if they are the same. */
export async function reanchor(store: Store, id: string, given: readonly Anchor[] | undefined): Promise<Decision> {
  const decision = store.find(id);
  if (!given && decision.anchors.length === 0) {
    throw new WaymarkError("invalid", `${shortId(decision.id)} has no anchor to renew.`, {
      hint: "Name the code that it rests on.",
    });
  }
  const anchors = given ?? (await renewed(store, decision.anchors));
  const content = toContent({ ...decision, anchors }, 1);
  if (JSON.stringify(content.anchors) === JSON.stringify(decision.anchors)) return decision;
  // A later `recorded` event replaces the earlier one, and every release reads it so.
  store.log.append({ type: "recorded", decision: decision.id, content, parents: store.after(decision.id) });
  return store.find(decision.id);
}
