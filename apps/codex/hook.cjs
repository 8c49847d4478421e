// Starts the hook. Codex runs it twice for every command, and compiling takes longer than the work, so V8's compiled
// code is kept in the plugin's data folder, once for each kind of event.
const fs = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const filename = join(__dirname, "codex-hook-body.cjs");
const data = process.env.PLUGIN_DATA;
const cache = data && join(data, `${process.argv[2]}-${process.version}-${process.arch}.v8`);
// V8 tells one source from another only by its length.
const { ino, ctimeMs } = fs.statSync(filename);
const stamp = Buffer.from(`${ino} ${ctimeMs}`.padEnd(64));

function readCache() {
  try {
    const bytes = fs.readFileSync(cache);
    return stamp.equals(bytes.subarray(0, stamp.length)) ? bytes.subarray(stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(script) {
  const draft = `${cache}.${process.pid}`;
  try {
    fs.mkdirSync(data, { recursive: true });
    fs.writeFileSync(draft, Buffer.concat([stamp, script.createCachedData()]), { flush: true });
    fs.renameSync(draft, cache);
  } catch {
    // The next event is only slower.
  }
}

/** These take milliseconds to load, and most events use none of them. */
function requireLazily(name) {
  const isHeavy = /^node:(child_process|crypto|net|stream|zlib)$/.test(name);
  // What the bundler makes of an `import()` inherits from the module's prototype.
  const traps = { get: (_, key) => require(name)[key], getPrototypeOf: () => require(name) };
  return isHeavy ? new Proxy({}, traps) : require(name);
}

const cachedData = readCache();
const source = `(function (require, __filename) {${fs.readFileSync(filename, "latin1")}\n})`;
const script = new Script(source, { filename, cachedData });
if (cache && (!cachedData || script.cachedDataRejected)) process.once("exit", () => writeCache(script));
script.runInThisContext()(requireLazily, filename);
