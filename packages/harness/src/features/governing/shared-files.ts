// A teammate's files, named by a digest of what the person read.
import { hashOf, type RepositoryContent } from "@x/core/internal";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { acceptFiles, findUntrusted, type Trusted } from "../trust.ts";

const digestOf = ({ name, content }: RepositoryContent): string => hashOf(`${name}\n${content}`, 16);

export async function waitingFiles(
  libraries: WiredLibraries,
): Promise<{ files: Array<RepositoryContent & { digest: string }>; problems: string[] }> {
  const { files, problems } = await findUntrusted(libraries);
  return {
    files: files.map(({ name, content }) => ({ name, content, digest: digestOf({ name, content }) })),
    problems,
  };
}

/** Accepts the files with these digests. One that has changed since it was read goes on waiting. */
export async function trustFiles(libraries: WiredLibraries, digests: readonly string[]): Promise<Trusted[]> {
  const { files } = await findUntrusted(libraries);
  return acceptFiles(
    libraries,
    files.filter((file) => digests.includes(digestOf(file))),
  );
}
