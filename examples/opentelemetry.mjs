// What Waymark does, as OpenTelemetry spans below the span of the request. Here they are printed.
// After `npm run setup`: node examples/opentelemetry.mjs
import { createOpenAI } from "@ai-sdk/openai";
import { context, SpanStatusCode, trace } from "@opentelemetry/api";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { generateText, stepCountIs, tool } from "ai";
import { withWaymark } from "waymark/ai-sdk";
import { scriptedFetch, scriptedModel } from "waymark/testing";
import { z } from "zod";
import { question, shell } from "./stand-ins.mjs";

const exporter = new InMemorySpanExporter();
const tracing = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
const tracer = tracing.getTracer("my-agent");

/**
 * An event comes when its step has ended, and says how long that took.
 * @returns {import("waymark/harness").OnEvent}
 */
function spansBelow(parent) {
  return ({ type, ms, ...fields }) => {
    const now = Date.now();
    const attributes = Object.fromEntries(Object.entries(fields).map(([name, value]) => [`waymark.${name}`, value]));
    const below = trace.setSpan(context.active(), parent);
    const span = tracer.startSpan(`waymark.${type}`, { startTime: now - ms, attributes }, below);
    if ("error" in fields) span.setStatus({ code: SpanStatusCode.ERROR, message: fields.error });
    span.end(now);
  };
}

const script = scriptedModel([{ name: "bash", args: { command: "node --test failing-suite.mjs" } }, "A leap year."]);
const gpt = createOpenAI({ apiKey: "scripted", fetch: scriptedFetch(script) })("gpt-5.5");
const bash = tool({ inputSchema: z.object({ command: z.string() }), execute: shell });

const request = tracer.startSpan("request");
const { model, tools, waymark } = withWaymark({
  model: gpt,
  tools: { bash },
  id: "chat-1",
  onEvent: spansBelow(request),
});
await generateText({ model, tools, prompt: question, stopWhen: stepCountIs(20) });
await waymark.close();
request.end();

await tracing.forceFlush();
for (const span of exporter.getFinishedSpans()) {
  const { name, attributes, parentSpanContext } = span;
  console.log(JSON.stringify({ name, id: span.spanContext().spanId, parent: parentSpanContext?.spanId, attributes }));
}
