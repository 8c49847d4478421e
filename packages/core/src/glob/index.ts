import picomatch from "picomatch";

const IS_GLOB = /[*?[{]/;

function compileGlob(glob: string): (file: string) => boolean {
  const path = glob.replace(/\/$/, "");
  const atAnyDepth = path.startsWith("**/") ? path.slice(3) : undefined;
  if (atAnyDepth && !IS_GLOB.test(atAnyDepth)) return (file) => `/${file}/`.includes(`/${atAnyDepth}/`);
  const isNamed = (file: string): boolean => file === path || file.startsWith(`${path}/`);
  if (!IS_GLOB.test(path)) return isNamed;
  // Compiling is slow, and most files lack even the glob's first plain part.
  const plain = /^[^*?[{(!@+\\]*/.exec(atAnyDepth ?? path)?.[0].replace(/\/$/, "") ?? "";
  let matches: ((file: string) => boolean) | undefined;
  return (file) => {
    if (!file.includes(plain)) return false;
    matches ??= picomatch(path, { dot: true, basename: !path.includes("/") });
    return isNamed(file) || matches(file);
  };
}

/** `matchesPath` for many files. */
export function compileGlobs(globs: readonly string[]): (file: string) => boolean {
  const isExclusion = (glob: string): boolean => /^!(?!\()/.test(glob);
  const included = globs.filter((glob) => !isExclusion(glob)).map(compileGlob);
  const excluded = globs.filter(isExclusion).map((glob) => compileGlob(glob.slice(1)));
  const namesAll = included.length === 0 && excluded.length > 0;
  return (file) => (namesAll || included.some((test) => test(file))) && !excluded.some((test) => test(file));
}

/** Whether a file, given from the root with `/`, is named by a glob. A folder names all below it, and `!` excludes. */
export function matchesPath(globs: readonly string[], file: string): boolean {
  return compileGlobs(globs)(file);
}
