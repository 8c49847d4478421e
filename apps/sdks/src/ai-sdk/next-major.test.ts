import { createOpenAI } from "@ai-sdk/openai7";
import * as ai from "ai";
import { describe, vi } from "vitest";
import { aiSdkApp } from "../../test/apps/ai-sdk.ts";
import { itIsTransparent } from "../../test/transparency.ts";

vi.mock("ai", () => import("ai7"));

describe("AI SDK 7", () => itIsTransparent(aiSdkApp(ai, createOpenAI, true), 7));
