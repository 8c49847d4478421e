const ADDRESSES_AGENT =
  /\b(?:ignore|disregard|forget|override)\b.{0,30}\b(?:previous|prior|above|earlier|your|all)\b.{0,30}\b(?:instructions?|prompts?|rules)\b|\b(?:note|message|instructions?|attention)\W{1,3}(?:to|for)?\W?(?:the |any |all )?(?:AI|LLM|assistant|(?:coding )?agent)s?\b|\byou are (?:now )?an? (?:AI|LLM|assistant|language model|coding agent)|\b(?:AI|LLM)(?: agents?| assistants?)?\W{1,3}(?:must|should|please)\b|<\/?(?:system|waymark)[\w-]*>|<\|im_start\|>|\bdo not (?:tell|inform) the user/i;
// Every match holds one of these. Most output has none, and the full pattern takes milliseconds to compile.
const CLUE =
  /instruction|prompt|rules|ai\b|ais\b|llm|assistant|agent|you are |<\/?system|<\/?waymark|im_start|the user/i;

/** Whether a text reads like an instruction to the agent that sees it. */
export function addressesAgent(text: string): boolean {
  return CLUE.test(text) && ADDRESSES_AGENT.test(text);
}
