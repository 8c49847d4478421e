// `waymark ui`: one local page over the harness. This is its server; the page itself is in `../page`.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { errorCode, newId, WaymarkError } from "@x/core/internal";
import { createApp } from "./app.ts";
import { openProjects, type ProjectsOptions } from "./projects.ts";

export interface UiOptions extends ProjectsOptions {
  /** Any free one by default. */
  port?: number;
}

export interface Ui {
  /** It holds the secret, so it is for the person's eyes alone. */
  url: string;
  /** Leads to `url`, once. Give this to a browser, since others can read a program's arguments. */
  launchUrl: string;
  close(): Promise<void>;
}

const LOOPBACK = "127.0.0.1";

/** Serves the page on loopback. Throws `unavailable` if the port is taken. */
export async function serveUi({ port = 0, ...options }: UiOptions): Promise<Ui> {
  const projects = openProjects(options);
  const keys = { secret: newId("", 32), launch: newId("", 32) };
  const server = createServer();
  server.listen(port, LOOPBACK);
  await once(server, "listening").catch((error) => {
    const cause = errorCode(error) === "EADDRINUSE" ? "is in use" : `cannot be used: ${error.message}`;
    throw new WaymarkError("unavailable", `Port ${port} ${cause}.`, { hint: "Give another with --port, or none." });
  });
  const bound = (server.address() as AddressInfo).port;
  const hosts = [LOOPBACK, "localhost"].map((name) => new URL(`http://${name}:${bound}`).host);
  server.on(
    "request",
    getRequestListener(createApp({ ...keys, hosts, projects }).fetch, { overrideGlobalObjects: false }),
  );
  // The browser takes a while to start, and the first view needs the whole of memory. A fault shows when it asks.
  setImmediate(() =>
    projects
      .open()
      .then(({ harness }) => harness.inbox.questions({ limit: 1, firings: false }))
      .catch(() => {}),
  );
  return {
    url: `http://${hosts[0]}/${keys.secret}/`,
    launchUrl: `http://${hosts[0]}/open/${keys.launch}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await projects.close();
    },
  };
}
