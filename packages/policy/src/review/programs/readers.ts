import { exact } from "@x/core/shell";
import { alternativesOf, lastNames, parseOptions } from "../options.ts";
import {
  type Arg,
  changing,
  each,
  inputFileOf,
  type Judgement,
  type Rule,
  readOnly,
  stripOf,
  unknown,
  writing,
} from "../rule.ts";

/** A program that reads the files it is given, whatever its options. */
const reader =
  (valued = ""): Rule =>
  (args) =>
    readOnly(parseOptions(args, valued).operands);

/** A program that only reads unless it has one of the options in `writes` or `runs`, or an operand too many. */
function readerUnless(spec: {
  valued?: string;
  writes?: string;
  runs?: string;
  operands?: number;
  files?: false;
}): Rule {
  return (args) => {
    const options = parseOptions(args, spec.valued);
    if (options.has(spec.runs ?? "")) return unknown("has an option that runs another program");
    if (options.has(spec.writes ?? "")) {
      const outputs = options.values(spec.writes ?? "");
      const isInPlace = outputs.every(({ value }) => options.operands.some((operand) => operand.value === value));
      const writes = outputs.length > 0 ? outputs : options.operands.slice(-1);
      return writing("has an option that writes", changing(writes, isInPlace ? "edits" : "replaces"));
    }
    if (spec.operands !== undefined) {
      if (options.operands.length > spec.operands) {
        return writing("writes to its last argument", changing(options.operands.slice(-1), "replaces"));
      }
      if (options.operands.some((arg) => !arg.exact)) return unknown("could be given a file to write to");
    }
    return options.unlessOpen(readOnly(spec.files === false ? [] : options.operands));
  };
}

const SEARCH_VALUED = "-e -f -m -A -B -C --regexp --file --max-count --context --after-context --before-context";

/** The files of ripgrep's usual types. Any other type is taken for all files. */
const TYPES: ReadonlyMap<string, string[]> = new Map([
  ["c", ["*.c", "*.h"]],
  ["cpp", ["*.cc", "*.cpp", "*.cxx", "*.h", "*.hh", "*.hpp", "*.hxx", "*.inl"]],
  ["go", ["*.go"]],
  ["java", ["*.java", "*.jsp", "*.properties"]],
  ["js", ["*.js", "*.jsx", "*.cjs", "*.mjs", "*.vue"]],
  ["py", ["*.py", "*.pyi"]],
  ["rust", ["*.rs"]],
  ["ts", ["*.ts", "*.tsx", "*.cts", "*.mts"]],
]);

/** `grep` goes into folders only when asked. `rg` always does, and leaves out hidden and ignored files unless asked. */
function search(args: Arg[], valued: string, isRipgrep: boolean): Judgement {
  const options = parseOptions(args, `${SEARCH_VALUED} ${valued}`);
  const named = options.operands.slice(options.has("-e -f --regexp") ? 0 : 1);
  const deep = isRipgrep || options.has("-r -R --recursive --dereference-recursive");
  const globs = (flags: string): string[] => lastNames(options.values(flags));
  const ripgrepGlobs = options.values("-g --glob").flatMap(alternativesOf);
  const ofTypes = options.values("-t --type").flatMap(({ value }) => TYPES.get(value) ?? "*");
  const names = [...globs("--include"), ...ripgrepGlobs.filter((glob) => /^[^!/{]+$/.test(glob)), ...ofTypes];
  const except = [
    ...globs("--exclude --exclude-dir"),
    ...ripgrepGlobs.flatMap((glob) => /^!(?:\*\*\/)?([^/]+)(?:\/\**)?$/.exec(glob)?.[1] ?? []),
    ...(isRipgrep && !options.has("-u -. --hidden") ? [".*"] : []),
  ];
  const skipsIgnored = isRipgrep && !options.has("-u --no-ignore");
  const paths = named.length === 0 && deep ? [exact(".")] : named;
  const showsText = !options.has("--files -l -c -q --files-with-matches --count --quiet");
  const opens = paths.map((path) => ({
    path,
    deep: deep && showsText,
    names: names.length > 0 ? names : undefined,
    except,
    skipsIgnored,
  }));
  // Only a name with an extension is plainly a file.
  return { ...readOnly(named.filter((arg) => /\w\.\w+$/.test(arg.value))), opens };
}

const RG_VALUED = "-g -t -T -r -j -M -E -d --glob --iglob --type --type-not --replace --max-depth --sort --color";

const decompressor: Rule = (args) => {
  const options = parseOptions(args, "-S -o");
  const prints = options.has("-c -l -t --stdout --list --test") && !options.has("-o --rm");
  return prints
    ? options.unlessOpen(readOnly(options.operands))
    : writing("replaces the files that it is given", changing(options.operands));
};

const tar: Rule = ([first, ...rest], call) => {
  const args = first ? [/^\w/.test(first.value) ? { ...first, value: `-${first.value}` } : first, ...rest] : [];
  const options = parseOptions(args, "-f -C --file --directory --exclude --strip-components");
  const lists = options.has("-t --list") && options.only("-t -f -v -z -j -J -a --list --file --verbose --gzip");
  if (lists) return options.unlessOpen(readOnly());
  const folders = options.values("-C --directory");
  const extracted = options.operands.length > 0 ? options.operands : [exact(".")];
  if (options.has("-x --extract")) {
    const [file] = [...options.values("-f --file").filter(({ value }) => value !== "-"), ...inputFileOf(call)];
    const listing = file && ({ kind: "tar", file, strip: stripOf(options.values("--strip-components")) } as const);
    return writing(
      "extracts files",
      changing(extracted).map((write) => ({ ...write, folders, listing })),
    );
  }
  const except = lastNames(options.values("--exclude"));
  const opens = options.operands.map((path) => ({ path, folders, deep: true, except }));
  return { ...writing("writes an archive", changing(options.values("-f --file"), "replaces")), opens };
};

export const READERS: Record<string, Rule> = {
  ...each(
    `ls dir pwd echo true false : test [ basename dirname realpath readlink stat du df which type whereis whoami id groups
    uname arch nproc uptime free ps pgrep lsof printenv locale getconf seq expr sleep yes tr tty cal factor lscpu lsblk
    cd pushd popd dirs exit return break continue shift wait jobs set unset umask help who getent sw_vers`,
    () => readOnly(),
  ),
  ...each(
    "cat batcat tac rev wc cksum sum md5 md5sum sha1sum sha256sum sha512sum shasum b2sum zcat bzcat xzcat cmp comm",
    reader(),
  ),
  ...each("head tail", reader("-n -c --lines --bytes")),
  ...each("od hexdump strings readelf objdump nm", reader("-A -j -N -n -t -e")),
  ...each("fold fmt expand unexpand nl pr", reader("-w -t -b -s -v -n")),
  ...each("cut paste column", reader("-d -f -c -b -s")),
  ...each("join diff", reader("-t -1 -2 -j -o -U -x -I")),
  ...each("grep egrep fgrep zgrep", (args) => search(args, "--include --exclude --exclude-dir -d", false)),
  ...each("ag ack", (args) => ({ ...search(args, "-G -g --ignore", true), ...unknown("can run a pager") })),
  ...each("gzip gunzip bzip2 bunzip2 xz unxz zstd", decompressor),
  ...each("fd fdfind", readerUnless({ valued: "-e -t -E -d", runs: "-x -X --exec --exec-batch", files: false })),
  ...each("less more", readerUnless({ writes: "-o -O --log-file --LOG-FILE" })),
  rg(args) {
    const options = parseOptions(args, `${SEARCH_VALUED} ${RG_VALUED}`);
    if (options.has("--pre --hostname-bin")) return unknown("has an option that runs another program");
    return options.unlessOpen(search(args, RG_VALUED, true));
  },
  jq: (args) =>
    readOnly(
      parseOptions(args, "--indent")
        .operands.slice(1)
        .filter((arg) => /\.\w+$/.test(arg.value)),
    ),
  yq(args, call) {
    const opens = parseOptions(args)
      .operands.slice(-1)
      .map((path) => ({ path }));
    return { ...readerUnless({ writes: "-i -s --inplace --in-place --split-exp", files: false })(args, call), opens };
  },
  sort: readerUnless({ valued: "-k -t -S -T -o --output", writes: "-o --output", runs: "--compress-program" }),
  shuf: readerUnless({ valued: "-n -i -o --output", writes: "-o --output" }),
  base64: readerUnless({ valued: "-w -o --output", writes: "-o --output" }),
  iconv: readerUnless({ valued: "-f -t -o --output", writes: "-o --output" }),
  uniq: readerUnless({ valued: "-f -s -w", operands: 1 }),
  xxd: readerUnless({ valued: "-l -s -c -g -o -n", operands: 1 }),
  tree: readerUnless({ valued: "-L -I -P -o", writes: "-o -R", files: false }),
  file: readerUnless({ valued: "-m", writes: "-C --compile", files: false }),
  bat: readerUnless({ valued: "-r -l", runs: "--pager" }),
  hostname: readerUnless({ writes: "-F -b --file", operands: 0 }),
  printf: (args) => (args[0]?.value.startsWith("-v") ? unknown("sets a variable") : readOnly()),
  date(args) {
    const options = parseOptions(args, "-d -r -f -I --date");
    const sets = options.has("-s --set") || options.operands.some((arg) => !arg.value.startsWith("+"));
    return sets ? writing("sets the clock") : options.unlessOpen(readOnly());
  },
  tar,
  unzip(args) {
    const options = parseOptions(args, "-d");
    const lists = options.has("-l -p -t -v") && options.only("-l -p -t -v -q");
    if (lists) return options.unlessOpen(readOnly());
    const [file, ...members] = options.operands;
    // With `-j` the names lose their folders, and with `-x` some operands are left out.
    const listing = file && !options.has("-j -x") ? ({ kind: "zip", file } as const) : undefined;
    const extracted = changing(listing && members.length > 0 ? members : [exact(".")]);
    return writing(
      "extracts files",
      extracted.map((write) => ({ ...write, folders: options.values("-d"), listing })),
    );
  },
};
