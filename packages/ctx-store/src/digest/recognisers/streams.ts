/** The lines of one task, without its prefix. `indices` gives each one's position in the whole output. */
export interface Stream {
  /** Goes before the names of its tests, where several tasks ran. */
  label: string;
  texts: string[];
  indices: number[];
}

// turbo, pnpm -r, docker compose and docker build put a task's name before each line of the tool that they run.
const TASK_PREFIX =
  /^(?:([\w@/.-]+:[a-z][\w:-]*?):|([\w@/.-]+ (?:test|build|lint|check|typecheck)[\w:-]*):|([a-z][\w.-]*[-_]\d+) +\||(#\d+) \d+\.\d+)(?: |$)/;
const MIN_LINES = 3;
const MAX_TASKS = 200;

/** Parts the lines of tasks that ran side by side, so that each tool's blocks are whole again. */
export function splitStreams(texts: readonly string[]): Stream[] {
  const prefixes = texts.map((text) => TASK_PREFIX.exec(text));
  const tasks = prefixes.map((match) => match?.slice(1).find(Boolean) ?? "");
  const counts = new Map<string, number>();
  for (const task of tasks) if (task) counts.set(task, (counts.get(task) ?? 0) + 1);
  const known = new Set([...counts].flatMap(([task, count]) => (count >= MIN_LINES ? [task] : [])).slice(0, MAX_TASKS));
  const streams = new Map<string, Stream>();
  for (const [index, whole] of texts.entries()) {
    const task = known.has(tasks[index] ?? "") ? (tasks[index] as string) : "";
    const text = task ? whole.slice(prefixes[index]?.[0].length) : whole.replace(/^##\[error\]/, "");
    const isLabelled = task !== "" && known.size > 1 && !task.startsWith("#");
    const stream = streams.get(task) ?? { label: isLabelled ? `${task} > ` : "", texts: [], indices: [] };
    streams.set(task, stream);
    if (!text.trim()) continue;
    stream.texts.push(text);
    stream.indices.push(index);
  }
  return [...streams.values()];
}
