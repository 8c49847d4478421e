// Starts a program that was bundled as CommonJS chunks. For a short command, compiling takes longer than the work, so
// V8's compiled code for each chunk is kept on disk. Only the bundle's own starters use this.
import {
  accessSync,
  constants,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { Script } from "node:vm";

/** A bundled program, and where its compiled code is kept. */
export interface Start {
  /** The path of its first chunk. */
  file: string;
  /** A folder that only the user can write. Without one, nothing is kept. */
  cacheDir: string | undefined;
  /** Only code that has run is compiled, so each way of using the program has a cache of its own. */
  use: string;
  require: (name: string) => Record<string | symbol, unknown>;
}

const KEPT_MS = 30 * 86_400_000;
/** These take milliseconds to load, and many runs use none of them. */
const SLOW_MODULES = /^node:(child_process|crypto|net|os|stream|timers\/promises|tty|zlib)$/;

function readCache(cache: string, stamp: Buffer): Buffer | undefined {
  try {
    const bytes = readFileSync(cache);
    return stamp.equals(bytes.subarray(0, stamp.length)) ? bytes.subarray(stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

/** What an upgrade has outdated is never read again. */
function removeOld(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => each.endsWith(".v8"))) {
    if (Date.now() - statSync(join(folder, name)).mtimeMs > KEPT_MS) rmSync(join(folder, name), { force: true });
  }
}

function writeCache(cache: string, stamp: Buffer, script: Script): void {
  const draft = `${cache}.${process.pid}`;
  try {
    mkdirSync(dirname(cache), { recursive: true, mode: 0o700 });
    accessSync(dirname(cache), constants.W_OK);
    removeOld(dirname(cache));
    try {
      writeFileSync(draft, Buffer.concat([stamp, script.createCachedData()]), { flush: true, mode: 0o600 });
      renameSync(draft, cache);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {
    // The next start is only slower.
  }
}

/** Runs the program. Its chunks are loaded as it asks for them. */
export function startCompiled({ file, cacheDir, use, require }: Start): void {
  const loaded = new Map<string, object>();
  const folder = dirname(file);

  function loadChunk(filename: string): object {
    const name = `${basename(filename)}-${use}-${process.version}-${process.arch}.v8`;
    const cache = cacheDir && join(cacheDir, name);
    // V8 tells one source from another only by its length.
    const { ino, ctimeMs } = statSync(filename);
    const stamp = Buffer.from(`${ino} ${ctimeMs}`.padEnd(64));
    const cachedData = cache ? readCache(cache, stamp) : undefined;
    const source = `(function (exports, require, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
    const script = new Script(source, { filename, cachedData });
    if (cache && (!cachedData || script.cachedDataRejected)) {
      process.once("exit", () => writeCache(cache, stamp, script));
    }
    const exports = {};
    loaded.set(filename, exports);
    script.runInThisContext()(exports, load, filename, folder);
    return exports;
  }

  function load(name: string): object {
    if (name.startsWith("./")) return loaded.get(join(folder, name)) ?? loadChunk(join(folder, name));
    if (!SLOW_MODULES.test(name)) return require(name);
    return new Proxy(
      {},
      {
        get: (_, key) => require(name)[key],
        ownKeys: () => Object.keys(require(name)),
        getOwnPropertyDescriptor: (_, key) => ({ value: require(name)[key], enumerable: true, configurable: true }),
      },
    );
  }

  process.setMaxListeners(0);
  loadChunk(file);
}
