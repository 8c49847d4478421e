// The program that records one background command. It reads its assignment on stdin and answers with the capture's id.
import { text } from "node:stream/consumers";
import { describeError, WaymarkError } from "@x/core";
import { openStore } from "../open-store.ts";
import { type Assignment, superviseHere } from "./background.ts";

const stop = new AbortController();
for (const name of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(name, () => stop.abort(name));
process.stdout.on("error", () => undefined);
try {
  const { options, request } = JSON.parse(await text(process.stdin)) as Assignment;
  process.stdout.write(JSON.stringify({ id: await superviseHere(openStore(options), request, stop.signal) }));
} catch (error) {
  process.stdout.write(
    JSON.stringify({ problem: describeError(error), code: error instanceof WaymarkError ? error.code : undefined }),
  );
}
