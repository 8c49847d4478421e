// What came of the person's last action, in one place at the foot of the window.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { refresh } from "./api.ts";
import { Prose } from "./parts/layout.tsx";

interface Notice {
  text: string;
  isFault?: boolean;
  undo?(): void;
}

const SHOWN_MS = 12_000;
let show: (notice: Notice | undefined) => void = () => {};

export const tell = (notice: Notice): void => show(notice);

/** Makes a change, shows the new state either way, and tells of a failure. Gives nothing if it failed. */
export async function attempt<T>(change: () => Promise<T>): Promise<T | undefined> {
  try {
    return await change();
  } catch (error) {
    tell({ text: (error as Error).message, isFault: true });
    return undefined;
  } finally {
    void refresh();
  }
}

export function Notices(): VNode {
  const [notice, setNotice] = useState<Notice>();
  show = setNotice;
  useEffect(() => {
    if (!notice || notice.isFault) return undefined;
    const timer = setTimeout(setNotice, SHOWN_MS, undefined);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div role="status" class="notices">
      {notice && (
        <div class={notice.isFault ? "notice fault" : "notice"}>
          <p class="text">
            <Prose text={notice.text} />
          </p>
          {notice.undo && (
            <button type="button" onClick={notice.undo}>
              Undo
            </button>
          )}
          <button type="button" onClick={() => setNotice(undefined)}>
            Close
          </button>
        </div>
      )}
    </div>
  );
}
