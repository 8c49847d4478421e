import type { VNode } from "preact";
import { useKeys } from "../keys.ts";
import { Editor, useEditing } from "../memory/editor.tsx";
import { EvidenceList, Facts, Firings, type MemoryRecord, Stops } from "../memory/facts.tsx";
import { useChangeBanner } from "../parts/changed.tsx";
import { Part, Prose, Tag } from "../parts/layout.tsx";
import { hrefOf } from "../route.ts";
import { capitalised, channelName, day, kindName } from "../words.ts";
import type { Answer, Question, Verdict } from "./answers.ts";

/** The same keys as in `waymark memory inbox`. */
const KEYS: Record<Verdict, string> = {
  approve: "a",
  replace: "x",
  "keep-both": "b",
  revise: "e",
  merge: "m",
  defer: "d",
  reject: "r",
};
const NEEDS = {
  request: "asked to remove",
  contested: "contested",
  changed: "its code changed",
  due: "due for review",
};

export function Labels({ question: { item, stops } }: { question: Question }): VNode {
  const { needs, timesSaid, conflicts, decision, kind, provenance } = item;
  return (
    <>
      <Tag>{decision ? "decision" : kindName(kind)}</Tag>
      {needs !== "candidate" && <Tag tone="no">{NEEDS[needs]}</Tag>}
      {timesSaid > 1 && <Tag tone="yes">you said it {timesSaid === 2 ? "twice" : `${timesSaid} times`}</Tag>}
      {conflicts.length > 0 && <Tag tone="no">may contradict</Tag>}
      {stops.length > 0 && <Tag tone="note">stops calls</Tag>}
      from {channelName(provenance.channel)}
    </>
  );
}

function Beside({
  title,
  item,
  others,
}: {
  title: string;
  item: MemoryRecord;
  others: readonly MemoryRecord[];
}): VNode | null {
  if (others.length === 0) return null;
  return (
    <Part title={title}>
      {others.map((other) => (
        <div key={other.id} class="beside">
          <div class="box">
            <p class="meta">This one, {day(item.createdAt)}</p>
            <p class="text">
              <Prose text={item.claim} />
            </p>
          </div>
          <div class="box">
            <p class="meta">
              <a href={hrefOf("memory", other.id)}>Remembered, {day(other.createdAt)}</a>
            </p>
            <p class="text">
              <Prose text={other.claim} />
            </p>
          </div>
        </div>
      ))}
    </Part>
  );
}

interface ItemProps {
  question: Question;
  /** It was settled elsewhere while it was open. */
  isGone: boolean;
  /** Otherwise the keys are for the selected items. */
  takesKeys: boolean;
  answer(verdict: Verdict, changed?: Answer["changed"]): Promise<boolean>;
}

export function Item({ question, isGone, takesKeys, answer }: ItemProps): VNode {
  const { id, item, draft, stops, revision } = question;
  const editing = useEditing(id);
  const changeBanner = useChangeBanner(revision.split(".")[0]);
  const isBlocked = isGone || Boolean(changeBanner);
  const choices = question.choices.flatMap(({ verdict, label }) =>
    verdict === "skip" ? [] : { verdict, label: verdict === "revise" ? "Edit" : capitalised(label) },
  );
  const choose = (verdict: Verdict): unknown => (verdict === "revise" ? editing.set({}) : answer(verdict));
  const isListening = takesKeys && !isBlocked && !editing.changed;
  useKeys(isListening ? Object.fromEntries(choices.map(({ verdict }) => [KEYS[verdict], () => choose(verdict)])) : {});

  async function save(changed: NonNullable<Answer["changed"]>): Promise<boolean> {
    return answer(Object.keys(changed).length > 0 ? "revise" : "approve", changed);
  }
  return (
    <article>
      <p class="meta">
        <Labels question={question} />
      </p>
      <h2 class="text">
        <Prose text={item.claim} />
      </h2>
      {item.reasons.length > 0 && <p class="meta">Why it waits: {item.reasons.join("; ")}</p>}
      {isGone && (
        <p role="alert" class="banner">
          This item was settled elsewhere. <a href={hrefOf("memory", id)}>See what became of it</a>
        </p>
      )}
      {!isGone && changeBanner}
      {editing.changed ? (
        <Editor
          id={id}
          draft={draft}
          editing={editing}
          isBlocked={isBlocked}
          saveLabel="Save and approve"
          save={save}
        />
      ) : (
        <div class="actions">
          {choices.map(({ verdict, label }) => (
            <button
              key={verdict}
              type="button"
              class={verdict === "approve" ? "primary" : ""}
              disabled={isBlocked}
              onClick={() => choose(verdict)}
            >
              {label} <kbd>{KEYS[verdict]}</kbd>
            </button>
          ))}
        </div>
      )}
      <Beside title="It may contradict" item={item} others={item.conflicts} />
      <Beside title="It would replace" item={item} others={item.replaces} />
      <Beside title="It is close to" item={item} others={item.similar} />
      {!editing.changed && <Facts record={item} />}
      {!editing.changed && stops.length > 0 && (
        <Part title="What it would stop">
          <Stops stops={stops} />
          <Firings id={id} />
        </Part>
      )}
      <EvidenceList record={item} />
    </article>
  );
}
