// Runs real Pi on a repository with any model at the controls, through a relay on loopback, and counts its calls.
//   node bench/relay.mjs REPOSITORY lean|full PORT PROMPT…
// The model sees Pi's requests and nothing else. `curl 127.0.0.1:PORT` gives the open one. Posting
// `{"text": "…", "calls": [{"name": "…", "args": {}}]}` answers it, and gives what is new in the next.
import { createServer } from "node:http";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { hosts } from "./hosts.mjs";

const [repository, toolset, port, ...prompts] = process.argv.slice(2);
if (prompts.length === 0) throw new Error("Give a repository, a tool list, a port and at least one prompt.");
const { model, rpc, close } = await hosts.setUpPi(await hosts.findPi(), {
  cwd: resolve(repository),
  env: { WAYMARK_TOOLSET: toolset },
  settings: { packages: [resolve(import.meta.dirname, "..")], httpIdleTimeoutMs: 0 },
  countTokens: ({ body }) => Math.round(JSON.stringify(body).length / 4),
});

const waiting = [];
const calls = [];
let isOver = false;
let shown = [];

/** All of a request that starts a context, and otherwise only its new messages. */
function render({ body, system }) {
  const parts = [JSON.stringify(body.tools), ...body.messages.map((message) => JSON.stringify(message))];
  const goesOn = shown.length > 0 && shown.every((part, at) => part === parts[at]);
  const messages = body.messages
    .slice(goesOn ? shown.length - 1 : 1)
    .filter(({ role }) => !goesOn || role !== "assistant");
  shown = parts;
  const head = goesOn ? [] : ["=== A WHOLE REQUEST ===", `[tools]\n${parts[0]}`, `[system]\n${system}`];
  const textOf = ({ content, tool_calls }) =>
    [
      content?.map?.((part) => part.text).join("\n") ?? content,
      tool_calls && JSON.stringify(tool_calls.map((call) => call.function)),
    ]
      .filter(Boolean)
      .join("\n");
  return [...head, ...messages.map((message) => `[${message.role}]\n${textOf(message)}`)].join("\n\n");
}

function step(request) {
  model.script(step);
  return new Promise((answer) => waiting.push({ request, answer }));
}

async function openRequest() {
  while (waiting.length === 0 && !isOver) await new Promise((later) => setTimeout(later, 100));
  if (isOver) return "=== THE CONVERSATION IS OVER ===";
  waiting[0].text ??= render(waiting[0].request);
  return waiting[0].text;
}

const relay = createServer(async (incoming, response) => {
  try {
    if (incoming.method === "POST") {
      const reply = JSON.parse(await text(incoming));
      waiting.shift().answer(reply);
    }
    response.end(`${await openRequest()}\n`);
  } catch (error) {
    response.writeHead(400).end(`That was not sent: ${error.message}\n`);
  }
}).listen(Number(port), "127.0.0.1");

model.script(step);
const pi = rpc();
for (const message of prompts) {
  const from = pi.events.length;
  await pi.send("prompt", { message });
  while (!pi.events.slice(from).some(({ type }) => type === "agent_settled"))
    await new Promise((later) => setTimeout(later, 200));
}
isOver = true;

// A child's calls reach the parent's events too, so each call is taken from the request that has its result.
const seen = new Set();
for (const { body } of model.requests) {
  for (const { id, function: call } of body.messages.flatMap((message) => message.tool_calls ?? [])) {
    const result = body.messages.find((message) => message.tool_call_id === id)?.content;
    if (!seen.has(id))
      calls.push({ name: call.name, args: call.arguments.slice(0, 200), result: String(result).slice(0, 200) });
    seen.add(id);
  }
}
console.log(JSON.stringify({ toolset, requests: model.requests.length, calls }, null, 1));
await new Promise((later) => setTimeout(later, 500));
relay.close();
await close();
