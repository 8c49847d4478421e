// The form for a record's words, scope and triggers. What is typed outlives a reload and a stopped server.
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { OutputOf } from "../api.ts";
import { Firings } from "./facts.tsx";

type Draft = OutputOf<"record">["draft"];
export type Changed = Partial<Draft>;
type ListName = Exclude<keyof Draft, "claim" | "level" | "ask">;

const TRYING_MS = 400;
const storageKey = (id: string): string => `draft ${id}`;

export interface Editing {
  /** The fields that differ, or `undefined` while there is no form. */
  changed: Changed | undefined;
  set(changed: Changed | undefined): void;
}

export function useEditing(id: string): Editing {
  const [changed, setChanged] = useState<Changed | undefined>(
    () => JSON.parse(sessionStorage.getItem(storageKey(id)) ?? "null") ?? undefined,
  );
  return {
    changed,
    set(next) {
      if (next) sessionStorage.setItem(storageKey(id), JSON.stringify(next));
      else sessionStorage.removeItem(storageKey(id));
      setChanged(next);
    },
  };
}

/** Lists are typed a line each, and blank lines mean nothing. */
function tidied(changed: Changed): Changed {
  const tidy = (value: unknown): unknown =>
    Array.isArray(value) ? value.map((line) => line.trim()).filter(Boolean) : value;
  return Object.fromEntries(Object.entries(changed).map(([name, value]) => [name, tidy(value)]));
}

interface EditorProps {
  id: string;
  draft: Draft;
  editing: Editing;
  isBlocked: boolean;
  saveLabel: string;
  /** Says whether it was saved. */
  save(changed: Changed): Promise<boolean>;
}

export function Editor({ id, draft, editing, isBlocked, saveLabel, save }: EditorProps): VNode {
  const { changed = {} } = editing;
  const shown = { ...draft, ...changed };
  const change = (fields: Changed): void => editing.set({ ...changed, ...fields });
  const [tried, setTried] = useState(tidied(changed));
  const claim = useRef<HTMLTextAreaElement>(null);
  useEffect(() => claim.current?.focus(), []);
  useEffect(() => {
    const timer = setTimeout(() => setTried(tidied(changed)), TRYING_MS);
    return () => clearTimeout(timer);
  }, [editing.changed]);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (!isBlocked && (await save(tidied(changed)))) editing.set(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void submit(event);
    // One stray key must not throw away what was typed.
    if (event.key === "Escape" && Object.keys(changed).length === 0) editing.set(undefined);
  }

  const lines = (name: ListName, label: string, example: string): VNode => (
    <label>
      {label}
      <textarea
        rows={Math.max(1, shown[name].length)}
        placeholder={`e.g. ${example}`}
        value={shown[name].join("\n")}
        onInput={(event) => change({ [name]: event.currentTarget.value.split("\n") })}
      />
    </label>
  );
  return (
    <form class="editor" onSubmit={submit} onKeyDown={onKeyDown}>
      <label>
        Words
        <textarea
          ref={claim}
          required
          rows={3}
          value={shown.claim}
          onInput={(event) => change({ claim: event.currentTarget.value })}
        />
      </label>
      <p class="meta">In the fields below, put each entry on a line of its own.</p>
      <fieldset>
        <legend>Where it holds</legend>
        <label>
          Scope
          <select
            value={shown.level}
            onChange={(event) => change({ level: event.currentTarget.value as Draft["level"] })}
          >
            <option value="project">This repository</option>
            <option value="branch">One branch</option>
            <option value="global">Every repository</option>
          </select>
        </label>
        {lines("paths", "Only these files", "src/api/**")}
        {lines("exceptions", "Exceptions", "in tests")}
      </fieldset>
      <fieldset>
        <legend>When it comes up</legend>
        {lines("words", "Words in a message", "deploy")}
        {lines("commands", "Commands", "git push")}
      </fieldset>
      <fieldset>
        <legend>What it stops</legend>
        {lines("forbidCommands", "Forbid running", "git push --force")}
        {lines("forbidWrites", "Forbid writing", "gen/**")}
        {lines("forbidDeletes", "Forbid deleting", "migrations/**")}
        {lines("forbidReads", "Forbid reading", ".env")}
        {lines("before", "Before running", "git commit")}
        {lines("checks", "These must have passed", "npm test")}
        {lines("edits", "Since an edit of", "src/**")}
        <label class="check">
          <input
            type="checkbox"
            checked={shown.ask}
            onChange={(event) => change({ ask: event.currentTarget.checked })}
          />{" "}
          Ask me before that command
        </label>
      </fieldset>
      <Firings id={id} changed={tried} />
      <div class="actions">
        <button type="submit" class="primary" disabled={isBlocked}>
          {saveLabel}
        </button>
        <button type="button" onClick={() => editing.set(undefined)}>
          Cancel
        </button>
      </div>
    </form>
  );
}
