// The scripted agent. It knows the edits beforehand, but may not go on until the evidence is in its context.
// Each generator yields a tool call and is given the request that follows it.

const bash = (command) => ({ name: "bash", args: { command } });
const read = (path, line) => ({ name: "read", args: { path, offset: Math.max(1, line - 20), limit: 40 } });
const holds = (text, part) => text.replace(/\s+/g, " ").includes(part.replace(/\s+/g, " ").slice(0, 80));

const narrowed = (file) => `grep -m1 -A8 '^not ok' ${file}; tail -n 6 ${file}`;
/** How the agent runs the tests. The careful one knows beforehand just which lines it will need. */
export const HABITS = {
  "runs npm test": "npm test",
  "filters every run": `npm test > "$TMPDIR/test.log" 2>&1; ${narrowed('"$TMPDIR/test.log"')}`,
};

/** The cheapest calls that fetch what a result left out: from Waymark's capture, or from Pi's file of the whole. */
function followUps(shown, { title }) {
  const id = /(?:with id|capture) (\w{8,})/.exec(shown)?.[1];
  const file = /Full output: (\S+)\]/.exec(shown)?.[1];
  if (!id) return file ? [bash(narrowed(file))] : [];
  const asks = [...(title ? [{ search: `not ok ${title}`, context: 8 }] : []), { lines: "-6" }];
  return asks.map((args) => ({ name: "waymark_output", args: { id, ...args } }));
}

/**
 * The count and the failure's line must come from this run; its values may be anywhere in the context. They must be the
 * runner's own words, so a digest that only names a failure as unchanged costs a follow-up that a model might not make.
 */
function* runTests(command, evidence, tally) {
  let request = yield bash(command);
  let shown = request.latest;
  const calls = followUps(shown, evidence);
  const missing = () => [
    ...[evidence.count, evidence.title ?? []].flat().filter((part) => !holds(shown, part)),
    ...evidence.details.filter((part) => !holds(request.all, part)),
  ];
  while (missing().length > 0) {
    const call = missing().every((part) => part === evidence.count) ? calls.pop() : calls.shift();
    if (!call) throw new Error(`The agent never saw ${JSON.stringify(missing())} in:\n${shown}`);
    tally.followUps++;
    request = yield call;
    shown += `\n${request.latest}`;
  }
}

/** Both sides search and read the source with Pi's own tools, so navigation earns Waymark nothing. */
export function* debug({ first, rounds }, command, tally) {
  yield* runTests(command, first, tally);
  for (const { path, clue, line, bad, from, to, before, after } of rounds) {
    if (from === bad) {
      yield read(before.path, before.line);
      yield bash(`grep -n ${clue} lib/*.js`);
      yield read(path, line);
    }
    yield { name: "edit", args: { path, edits: [{ oldText: from, newText: to }] } };
    yield* runTests(command, after, tally);
  }
  yield bash("git diff");
}

/** A question that one search and one read answer. */
export function* lookUp() {
  yield bash("grep -n arrayLimit lib/parse.js");
  yield read("lib/parse.js", 1);
}
