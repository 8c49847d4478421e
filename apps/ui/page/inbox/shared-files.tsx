import type { VNode } from "preact";
import { call, useCall } from "../api.ts";
import { attempt, tell } from "../notices.tsx";
import { plural } from "../words.ts";

async function trust(digests: string[]): Promise<void> {
  const trusted = await attempt(() => call("trust", { digests }));
  if (!trusted) return;
  const waiting = trusted.filter(({ outcome }) => outcome === "waiting").length;
  const isFault = trusted.length < digests.length;
  const lines = [
    `Trusted ${plural(trusted.length, "file")}.`,
    waiting > 0 && `Of those, ${waiting} may contradict your own, and went to the inbox.`,
    isFault && "A file that changed while it was open still waits.",
  ];
  tell({ text: lines.filter(Boolean).join(" "), isFault });
}

/** What came with the repository, which has no effect until it is trusted. */
export function SharedFiles(): VNode | null {
  const { files = [], problems = [] } = useCall("sharedFiles", {}).data ?? {};
  if (files.length + problems.length === 0) return null;
  return (
    <details class="shared">
      <summary>
        {plural(files.length + problems.length, "file")} came with the repository, and will have no effect until you
        trust {files.length === 1 ? "it" : "them"}
      </summary>
      {problems.map((problem) => (
        <p key={problem} class="banner text">
          {problem}
        </p>
      ))}
      {files.map(({ name, content, digest }) => (
        <div key={digest} class="box">
          <p class="meta">
            <code>{name}</code>
          </p>
          <p class="text code">{content}</p>
          <button type="button" onClick={() => trust([digest])}>
            Trust this file
          </button>
        </div>
      ))}
      {files.length > 1 && (
        <button type="button" onClick={() => trust(files.map(({ digest }) => digest))}>
          Trust all {files.length}
        </button>
      )}
    </details>
  );
}
