export { type TestAgent, testAgent } from "./agent.ts";
export {
  type Message,
  type Model,
  type ModelCall,
  type ModelReply,
  type ModelRequest,
  type ScriptedModel,
  type Step,
  scriptedModel,
} from "./model.ts";
export { type Play, type PlayOptions, playRecording, playScript } from "./play.ts";
export { scriptedFetch } from "./wire/fetch.ts";
export { type ScratchWorkspace, scratchWorkspace } from "./workspace.ts";
