// Starts the hook. Codex runs it twice for every command, and compiling takes longer than the work, so V8's compiled
// code for each chunk is kept in the plugin's data folder, once for each kind of event.
const fs = require("node:fs");
const { basename, join } = require("node:path");
const { Script } = require("node:vm");

const data = process.env.PLUGIN_DATA;
const loaded = new Map();

function readCache(cache, stamp) {
  try {
    const bytes = fs.readFileSync(cache);
    return stamp.equals(bytes.subarray(0, stamp.length)) ? bytes.subarray(stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(cache, stamp, script) {
  const draft = `${cache}.${process.pid}`;
  try {
    fs.mkdirSync(data, { recursive: true });
    fs.writeFileSync(draft, Buffer.concat([stamp, script.createCachedData()]), { flush: true });
    fs.renameSync(draft, cache);
  } catch {
    // The next event is only slower.
  }
}

function loadChunk(filename) {
  const cache = data && join(data, `${basename(filename)}-${process.argv[2]}-${process.version}-${process.arch}.v8`);
  // V8 tells one source from another only by its length.
  const { ino, ctimeMs } = fs.statSync(filename);
  const stamp = Buffer.from(`${ino} ${ctimeMs}`.padEnd(64));
  const cachedData = cache && readCache(cache, stamp);
  const source = `(function (exports, require, __filename) {${fs.readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData });
  if (cache && (!cachedData || script.cachedDataRejected)) process.once("exit", () => writeCache(cache, stamp, script));
  loaded.set(filename, {});
  script.runInThisContext()(loaded.get(filename), load, filename);
  return loaded.get(filename);
}

function load(name) {
  if (name.startsWith("./")) return loaded.get(join(__dirname, name)) ?? loadChunk(join(__dirname, name));
  // These take milliseconds to load, and most events use none of them.
  if (!/^node:(child_process|crypto|net|os|stream|timers\/promises|zlib)$/.test(name)) return require(name);
  const traps = {
    get: (_, key) => require(name)[key],
    ownKeys: () => Object.keys(require(name)),
    getOwnPropertyDescriptor: (_, key) => ({ value: require(name)[key], enumerable: true, configurable: true }),
  };
  return new Proxy({}, traps);
}

load("./hooks.cjs");
