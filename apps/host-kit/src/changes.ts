// Changes that a host puts to the person in a dialog. They are planned again when accepted, so no state is kept between.
import { hashOf, WaymarkError } from "@x/core/internal";
import type { Harness } from "@x/harness";

/** One change, to be shown to a person and never to a model. */
export interface Change {
  /** Differs whenever a yes would mean something else. */
  revision: string;
  question: string;
  text: string;
  /** Call it only once the person has agreed. Says what happened, with none of the text. */
  apply(): Promise<string>;
}

/** One change for each file that came with the repository and waits. */
export async function filesToTrust({ trust }: Harness): Promise<Change[]> {
  const { files } = await trust.waiting();
  return files.map((file) => ({
    revision: hashOf(`${file.name}\0${file.content}`, 16),
    question: "Trust this file?",
    // The bar keeps a file's text from passing for a question of ours.
    text: `${JSON.stringify(file.name)}\n${file.content.trimEnd().replace(/^/gm, "  | ")}`,
    async apply() {
      const [accepted] = await trust.accept([file]);
      if (!accepted) return "The file has changed meanwhile, and still waits.";
      return accepted.outcome === "waiting" ? "Trusted. It disagrees with a record, and is in the inbox." : "Trusted.";
    },
  }));
}

/** The line that `write ID [FILE]` would add to the project's instruction file. */
export async function linesToWrite({ instructionFile }: Harness, words: string): Promise<Change[]> {
  const [id, file] = words.split(/\s+/);
  if (!id) throw new WaymarkError("usage", "Give the id of a record: write ID [FILE].");
  const change = await instructionFile.plan(id, file);
  if (!change.added) throw new WaymarkError("refused", change.text);
  const revision = hashOf(change.revision + change.added, 16);
  return [
    { revision, question: "Add this line?", text: change.text, apply: async () => instructionFile.apply(change) },
  ];
}
