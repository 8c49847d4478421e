import { posix } from "node:path";
import { ancestors, type FileTree, type Resolver, remembering } from "./tree.ts";

const { basename, dirname, join } = posix;
const MOVED_MODULE = /^#\[path\s*=\s*"([^"]+)"\]\s*(?:#\[.*\]\s*)*(?:pub(?:\([^)]*\))?\s+)?mod\s+(\w+)\s*;/gm;

/** Resolves `mod` and `use`, within a crate and between the crates of a workspace. */
export function rustResolver(tree: FileTree): Resolver {
  const crates = new Map(
    tree.named("Cargo.toml").map((file) => {
      const name = /^\[package\][\s\S]*?^name\s*=\s*["']([^"']+)/m.exec(tree.text(file))?.[1];
      return [name?.replaceAll("-", "_"), join(dirname(file), "src")];
    }),
  );
  const movedIn = remembering(
    (file) => new Map([...tree.text(file).matchAll(MOVED_MODULE)].map(([, path, name]) => [name, path])),
  );
  const rootIn = (folder: string): string | undefined => tree.first([join(folder, "lib.rs"), join(folder, "main.rs")]);
  const fileOf = (module: string): string | undefined => tree.first([`${module}.rs`, join(module, "mod.rs")]);
  const isRoot = (file: string): boolean =>
    /^(lib|main|build)\.rs$/.test(basename(file)) ||
    (/(^|\/)(bin|tests|examples|benches)$/.test(dirname(file)) && !fileOf(dirname(file)));
  /** The folder that holds a file's submodules. */
  const folderOf = (file: string): string =>
    isRoot(file) || basename(file) === "mod.rs" ? dirname(file) : file.slice(0, -3);

  /** The file that a `#[path]` in `parent` gives its module `name`. */
  function movedModule(parent: string | undefined, name: string | undefined): string[] | undefined {
    if (!parent || !name) return undefined;
    const moved = movedIn(parent).get(name);
    return moved === undefined ? undefined : [tree.first([join(dirname(parent), moved)]) ?? []].flat();
  }

  /** The file of the deepest module on a path. What is left of the path names an item in it. */
  function descend(folder: string, parts: string[], own: string | undefined): string[] {
    const moved = movedModule(own, parts[0]);
    if (moved) return moved;
    for (let length = parts.length; length > 0; length--) {
      const file = fileOf(join(folder, ...parts.slice(0, length)));
      if (file) return [file];
    }
    return own ? [own] : [];
  }

  return (from, { specifier }) => {
    const here = folderOf(from);
    if (specifier.startsWith("mod ")) {
      const file = fileOf(join(here, ...specifier.slice(4).split("::")));
      return movedModule(from, specifier.slice(4)) ?? (file ? [file] : []);
    }
    const parts = specifier.replace(/^::/, "").split("::");
    const [head = "", ...rest] = parts;
    if (head === "self") return descend(here, rest, from);
    if (head === "crate") {
      const root = isRoot(from) ? from : ancestors(dirname(from)).map(rootIn).find(Boolean);
      return root ? descend(dirname(root), rest, root) : [];
    }
    if (head === "super") {
      const ups = parts.filter((part) => part === "super").length;
      const folder = join(here, ...Array<string>(ups).fill(".."));
      return descend(folder, parts.slice(ups), fileOf(folder) ?? rootIn(folder));
    }
    if (fileOf(join(here, head)) || movedModule(from, head)) return descend(here, parts, from);
    const crate = crates.get(head);
    if (crate) return descend(crate, rest, rootIn(crate));
    // A capital starts a type in scope, as in `use Mode::*`.
    return /^[A-Z]/.test(head) ? [from] : "external";
  };
}
