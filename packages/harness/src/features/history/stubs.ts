// A stub stands in the context for a result that was taken out. It says what that was, and how to get it back.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { clip, hashOf, makePrivateDir, oneLine, plural, sweepStateFiles } from "@x/core/internal";
import type { ToolCall, ToolTurn } from "@x/handoff";
import type { WiredLibraries } from "../../libraries/libraries.ts";
import { throughGateway } from "../gateway.ts";

const LABEL_LENGTH = 72;

/** A call in a few words. The call itself stays in the history, so this need only point at it. */
export function labelOf(call: ToolCall | undefined): string {
  if (!call) return "a tool's result";
  if (call.kind === "shell") return clip(oneLine(call.command), LABEL_LENGTH);
  const { name, args } = throughGateway(call);
  const paths = call.kind === "other" ? [] : call.paths;
  const files = paths.map((path) => path.split(/[\\/]/).slice(-3).join("/"));
  const words = files.length > 0 ? files : Object.values(args ?? {}).filter((value) => typeof value === "string");
  return clip(oneLine([name, ...words].join(" ")), LABEL_LENGTH);
}

export function imageFiles(
  { workspace }: WiredLibraries,
  { images = [] }: ToolTurn,
): Array<{ file: string; data: string }> {
  return images.map(({ data, mimeType }) => {
    const extension = /\/([a-z0-9]+)/.exec(mimeType)?.[1] ?? "png";
    return { file: join(workspace.home, "images", `${hashOf(data, 16)}.${extension}`), data };
  });
}

/** Keeps a result's images as files, which any host's read tool can show again. */
export function keepImages(libraries: WiredLibraries, message: ToolTurn): void {
  if (!message.images?.length) return;
  const dir = join(libraries.workspace.home, "images");
  makePrivateDir(dir);
  sweepStateFiles(dir);
  for (const { file, data } of imageFiles(libraries, message))
    writeFileSync(file, data, { encoding: "base64", mode: 0o600 });
}

/** The same result and capture always give the same bytes. */
export function stubText(
  libraries: WiredLibraries,
  message: ToolTurn,
  call: ToolCall | undefined,
  capture: string,
): string {
  const lines = message.text.trimEnd().split("\n").length;
  const failed = message.isError ? ", failed" : "";
  const status = message.exitCode ? `, exit ${message.exitCode}` : failed;
  const images = imageFiles(libraries, message).map(({ file }) => file);
  const pictures = images.length > 0 ? ` For its ${plural(images.length, "image")}, read ${images.join(", ")}.` : "";
  return `[Removed: ${labelOf(call)} (${plural(lines, "line")}${status}). waymark_output with id ${capture} has it.${pictures}]`;
}

/** The capture that a stub names, if this text is one. */
export function captureInStub(text: string): string | undefined {
  return /^\[Removed: .*\)\. waymark_output with id (\w+) has it\..*\]$/.exec(text)?.[1];
}
