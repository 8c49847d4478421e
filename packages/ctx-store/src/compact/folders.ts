const SHORTEST_FOLDER = 12;

/** The folder that holds all of these paths, with its final slash, if it is long enough to be worth saying once. */
export function commonFolder(paths: readonly string[]): string {
  const [first = ""] = paths;
  let folder = first.slice(0, first.replace(/\/$/, "").lastIndexOf("/") + 1);
  for (const path of paths) {
    while (folder && !(path.startsWith(folder) && path !== folder)) folder = folder.replace(/[^/]*\/$/, "");
  }
  return paths.length > 1 && folder.length >= SHORTEST_FOLDER ? folder : "";
}
