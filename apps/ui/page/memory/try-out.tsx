import type { VNode } from "preact";
import { useCall } from "../api.ts";
import { Choice, Search } from "../parts/filters.tsx";
import { Empty, Heading, Loaded, Prose, Tag } from "../parts/layout.tsx";
import { hrefOf, useRoute } from "../route.ts";
import { MEMORY_TABS } from "./memory.tsx";

const EFFECTS = {
  stops: <Tag tone="no">stops it once</Tag>,
  given: <Tag tone="yes">given to the agent</Tag>,
  near: <Tag>found only by a search</Tag>,
};

export function TryOut(): VNode {
  const { q: text = "", as } = useRoute().params;
  const kind = as ? "command" : "message";
  const query = useCall("tryOut", { kind, text }, { enabled: text.trim() !== "", keepsLast: true });
  return (
    <>
      <Heading title="Memory" tabs={MEMORY_TABS} />
      <div class="filters">
        <Choice label="What to try" name="as" options={{ "": "A message", command: "A command" }} />
        <Search label={`Type a ${kind}`} />
      </div>
      <div class="single">
        {text.trim() ? (
          <Loaded query={query}>
            {(outcomes) =>
              outcomes.length === 0 ? (
                <Empty>This {kind} brings up nothing.</Empty>
              ) : (
                outcomes.map(({ id, effect, claim, why }) => (
                  <article key={id}>
                    <p class="meta">{EFFECTS[effect]}</p>
                    <p class="text">
                      <a href={hrefOf(id.startsWith("d") ? "decisions" : "memory", id)}>
                        <Prose text={claim} />
                      </a>
                    </p>
                    <p class="meta">
                      <Prose text={why} />
                    </p>
                  </article>
                ))
              )
            }
          </Loaded>
        ) : (
          <Empty>See which records a {kind} would bring up, and why. Nothing is run or sent.</Empty>
        )}
      </div>
    </>
  );
}
