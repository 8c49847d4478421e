const isExclusion = (glob: string): boolean => glob.startsWith("!");

/** What ripgrep can be told of the globs. It may still give files that `createGlobTest` then leaves out. */
export function globArguments(globs: readonly string[]): string[] {
  const wanted = globs.filter((glob) => !isExclusion(glob));
  const excluded = globs.filter(isExclusion).map((glob) => `--glob=${glob}`);
  // A `--glob` would bring ignored files back. A type does not, but it can only match a file's name.
  if (wanted.every((glob) => !/[/:]/.test(glob))) {
    return [...wanted.flatMap((glob) => [`--type-add=given:${glob}`, "--type=given"]), ...excluded];
  }
  // With no preprocessor this flag chooses nothing, but ripgrep still reports a glob that is malformed.
  return [...wanted.map((glob) => `--pre-glob=${glob}`), ...excluded];
}

/** As in `.gitignore`, a glob with a slash starts at the root, and one without matches at any depth. */
function fromRoot(glob: string): string {
  const path = glob.replace(/\/$/, "");
  return path.includes("/") ? path.replace(/^\.?\//, "") : `**/${path}`;
}

/** Tests whether a file, named from the root, is one that the globs ask for. */
export async function createGlobTest(globs: readonly string[]): Promise<(file: string) => boolean> {
  if (globs.length === 0) return () => true;
  const { matchesPath } = await import("@x/core/glob");
  const wanted = globs.filter((glob) => !isExclusion(glob)).map(fromRoot);
  const excluded = globs
    .filter(isExclusion)
    .map((glob) => fromRoot(glob.slice(1)))
    .flatMap((glob) => [glob, `${glob}/**`]);
  const known = new Map<string, boolean>();
  return (file) => {
    const matches =
      known.get(file) ?? ((wanted.length === 0 || matchesPath(wanted, file)) && !matchesPath(excluded, file));
    known.set(file, matches);
    return matches;
  };
}
