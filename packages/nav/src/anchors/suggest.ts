import type { Anchor } from "@x/core";
import { parseTarget } from "@x/core";
import { isFileFault } from "../faults.ts";
import { standing } from "../files/formats.ts";
import type { Repository } from "../files/repository.ts";
import { tryParse } from "../files/sources.ts";
import { symbols } from "../find/symbols.ts";
import { isExtension } from "../item.ts";
import { matchItems } from "../read/target.ts";
import { makeAnchor } from "./anchors.ts";

const MAX_MENTIONS = 12;
const MENTION = /`([^`\n]{1,200})`|[\p{L}\p{N}_$@./-]+(?:::[\p{L}\p{N}_$.-]+)*(?:\(\))?/gu;
const LOOKS_LIKE_CODE = /\p{Ll}\p{Lu}|[\p{L}\d]_[\p{L}\d]|\(\)$|::|\p{L}{2}\.\p{L}{2}|\/|^\.\p{L}|file$/u;

/** The words of a text that may name code: those in backticks, and those that prose would not spell that way. */
export function mentionsIn(text: string): string[] {
  const words = [...text.slice(0, 4000).matchAll(MENTION)].flatMap(([word, quoted]) => {
    const bare = word.replace(/[.-]+$/, "");
    return quoted ? [quoted.trim()] : LOOKS_LIKE_CODE.test(bare) && !bare.startsWith("//") ? [bare] : [];
  });
  return [...new Set(words.map((word) => word.replace(/\(.*\)$/, "").replace(/^\.\//, "")))]
    .filter(Boolean)
    .slice(0, MAX_MENTIONS);
}

/** Anchors for the paths and symbols that a text names. A name with several definitions is not guessed at. */
export async function suggestAnchors(repository: Repository, text: string, limit: number): Promise<Anchor[]> {
  const mentions = mentionsIn(text);
  if (mentions.length === 0) return [];
  const all = await repository.ripgrep.files();
  const fileOf = (word: string): string | undefined => {
    const ending = all.filter((file) => file === word || file.endsWith(`/${word}`));
    return ending.includes(word) ? word : ending.length === 1 ? ending[0] : undefined;
  };
  const targets: string[] = [];
  const files: string[] = [];
  const names: string[] = [];
  for (const word of mentions) {
    const { path, item } = parseTarget(word, { lenient: true });
    const file = fileOf(path);
    if (!file) names.push(word);
    else if (item) targets.push(`${file}::${item}`);
    else files.push(file);
  }

  const narrowed = new Set<string>();
  const inFiles = (await Promise.all(files.map((file) => tryParse(repository.sources, file)))).map(
    (parsed) => parsed?.items ?? [],
  );
  for (const name of names.filter((each) => !/[\s/]/.test(each))) {
    let hits = inFiles.flatMap((items) => matchItems(items, name));
    if (hits.length === 0 && /[\p{L}\d]/u.test(name)) {
      const { items } = await symbols(repository, name, { exact: true, limit: 5 });
      hits = items.filter((item) => !isExtension(item) && standing(item.file) === standing(items[0]?.file ?? ""));
    }
    const [target, ...others] = new Set(hits.map(({ file, path }) => `${file}::${path}`));
    if (!target || others.length > 0) continue;
    targets.push(target);
    narrowed.add(hits[0]?.file ?? "");
  }

  const anchors: Anchor[] = [];
  for (const target of new Set([...targets, ...files.filter((file) => !narrowed.has(file))])) {
    if (anchors.length >= limit) break;
    try {
      // From the root, whatever the working folder holds under the same name.
      anchors.push(await makeAnchor(repository, `${repository.paths.root}/${target}`));
    } catch (error) {
      if (!isFileFault(error)) throw error;
    }
  }
  return anchors;
}
