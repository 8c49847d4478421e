import picomatch from "picomatch";

/** Whether a file, given from the root with `/`, is named by a glob. A folder names all below it. */
export function matchesPath(globs: readonly string[], file: string): boolean {
  return globs.some((glob) => {
    const path = glob.replace(/\/$/, "");
    if (file === path || file.startsWith(`${path}/`)) return true;
    return /[*?[{]/.test(path) && picomatch(path, { dot: true, basename: !path.includes("/") })(file);
  });
}
