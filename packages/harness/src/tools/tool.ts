import type { TokenUsage } from "@x/handoff";
import * as z from "zod/mini";
import type { Agent } from "../conversation/agent.ts";
import type { Part } from "../options.ts";

/** A JSON Schema whose root is an object, with nothing in it that a provider rejects. */
export interface ObjectSchema {
  type: "object";
  properties: Record<string, Record<string, unknown>>;
  required?: string[];
  [keyword: string]: unknown;
}

/** A model-facing tool. Run it with `conversation.call`. */
export interface Tool {
  name: string;
  description: string;
  /** Parses the arguments. */
  schema: z.ZodMiniObject;
  /** The same as plain JSON Schema. */
  readonly parameters: ObjectSchema;
  /** It changes nothing. */
  readOnly: boolean;
  /** It can run anything. Every other tool touches only Waymark's own state. */
  openWorld: boolean;
}

/** Options of `conversation.call`. */
export interface CallOptions {
  signal?: AbortSignal;
  /** Receives a few lines on how a long call is going. */
  onProgress?: (text: string) => void;
}

/** Bounded text for the model. */
export interface ToolResult {
  text: string;
  isError: boolean;
  /** The error is a rule saying no, and nothing was done. */
  isRefused?: boolean;
  /** The capture of a command that was run. */
  capture?: string;
  /** Tokens that child agents used. */
  usage?: TokenUsage;
}

/** All that a tool could be given of its caller. */
export type Caller = Agent & { readonly toolNames: readonly string[] };

export interface Implementation extends Tool {
  /** It is offered if the harness has any of these. */
  needs: readonly Part[];
  /** How its results enter the ledger. Those that stand in for a host's own tool do not. */
  charge?: "retrieval" | "injected";
  /** Its results hold files or output, which a library has masked by their kind. */
  showsFiles?: boolean;
  /** Its line in the lean list: its usual arguments, and when to call it. */
  brief?: string;
  /** Other words that models use for its arguments. */
  synonyms?: Readonly<Record<string, readonly string[]>>;
  /** The parts of the caller that it is given. */
  uses: ReadonlyArray<keyof Caller>;
  run(args: never, caller: never, options: CallOptions): Promise<string | Partial<ToolResult>>;
}

/** What a model is told of a tool. */
interface Description<Shape extends z.core.$ZodShape> extends Pick<Tool, "name" | "description"> {
  /** A function, so that a process which calls no tool builds no schema. */
  input(): Shape;
  readOnly?: boolean;
  openWorld?: boolean;
}

type Definition<Shape extends z.core.$ZodShape, Used extends keyof Caller> = Description<Shape> &
  Pick<Implementation, "needs" | "charge" | "showsFiles" | "brief" | "synonyms"> & {
    uses: readonly Used[];
    run(
      args: z.output<z.ZodMiniObject<Shape>>,
      caller: Pick<Caller, NoInfer<Used>>,
      options: CallOptions,
    ): Promise<string | Partial<ToolResult>>;
  };

/** An object that takes any keys needs no more than its type, and some providers reject more. */
function plain(property: Record<string, unknown>): Record<string, unknown> {
  return property.type === "object" ? { type: "object" } : property;
}

export function describeTool<Shape extends z.core.$ZodShape>({ input, ...description }: Description<Shape>): Tool {
  let schema: z.ZodMiniObject | undefined;
  const schemaOf = (): z.ZodMiniObject => (schema ??= z.strictObject(input()));
  return {
    readOnly: false,
    openWorld: false,
    ...description,
    get schema(): z.ZodMiniObject {
      return schemaOf();
    },
    get parameters(): ObjectSchema {
      const { properties, required } = z.toJSONSchema(schemaOf(), { io: "input" }) as ObjectSchema;
      const entries = Object.entries(properties).map(([name, property]) => [name, plain(property)]);
      return { type: "object", properties: Object.fromEntries(entries), ...(required && { required }) };
    },
  };
}

/** A tool whose type also says what its arguments are. */
export type ToolOf<Args> = Implementation & { readonly arguments?: Args };

export function tool<Shape extends z.core.$ZodShape, Used extends keyof Caller>(
  definition: Definition<Shape, Used>,
): ToolOf<z.input<z.ZodMiniObject<Shape>>> {
  return describeTool(definition) as Implementation;
}

function described<T extends z.ZodMiniType>(schema: T, description?: string): T {
  if (description) z.globalRegistry.add(schema, { description });
  return schema;
}

/** Optional arguments, each with an optional hint for the model. */
export const maybe = {
  text: (hint?: string) => z.optional(described(z.string(), hint)),
  texts: (hint?: string) => z.optional(described(z.array(z.string()), hint)),
  number: (hint?: string) => z.optional(described(z.number(), hint)),
  flagOrText: (hint?: string) => z.optional(described(z.union([z.boolean(), z.string()]), hint)),
  flag: (hint?: string) => z.optional(described(z.boolean(), hint)),
};

/** What a model is sent of each tool. */
export function definitionsOf(tools: readonly Tool[]): Array<Pick<Tool, "name" | "description" | "parameters">> {
  return tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
}
