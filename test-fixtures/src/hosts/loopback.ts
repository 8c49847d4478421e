import type { Server } from "node:http";
import type { AddressInfo } from "node:net";

/** Puts a scripted model's server on a free loopback port. Closing it also drops the connections that hosts keep open. */
export async function listenOnLoopback(server: Server): Promise<{ url: string; close(): Promise<void> }> {
  await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close: () => new Promise((done) => server.close(() => done()).closeAllConnections()),
  };
}
