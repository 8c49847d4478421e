export const CACHE = { ttlSeconds: 300, read: 0.1, write: 1.25 };
export const MINUTE = 60_000;

/** Source of about 2,500 tokens, whose lines and names stand nowhere else. */
export const source = (name) =>
  Array.from({ length: 200 }, (_, n) => `export const ${name}Value${n % 5} = compute(${n % 5}) + padding;`).join("\n");

/** Builds a history one exchange at a time. */
export function history() {
  const messages = [];
  const id = () => `m${messages.length}`;
  const built = {
    messages,
    user(text = "Go on.") {
      messages.push({ id: id(), role: "user", text, typed: true });
      return built;
    },
    say(text = "Working.", more = {}) {
      messages.push({ id: id(), role: "assistant", text, calls: [], ...more });
      return built;
    },
    call(call, text, more = {}) {
      const callId = `c${messages.length}`;
      built.say("", { calls: [{ id: callId, kind: "other", args: {}, ...call }] });
      messages.push({ id: id(), role: "tool", callId, text, ...more });
      return built;
    },
    read: (path, text = source(path.replace(/\W/g, ""))) =>
      built.call({ name: "read", kind: "read", paths: [path], args: { path } }, text),
    shell: (command, text) => built.call({ name: "bash", kind: "shell", command, args: { command } }, text),
    idle(replies) {
      for (let n = 0; n < replies; n++) built.say();
      return built;
    },
  };
  return built;
}

export const stubsIn = ({ messages }) =>
  messages.filter(({ text }) => text.startsWith("[Removed")).map(({ text }) => text);
