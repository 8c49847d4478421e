import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { scratchDir, until } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { serve, setUp } from "../test/setup.ts";
import { CALLS } from "./calls.ts";

async function ask(url, { headers = {}, body, method = body === undefined ? "GET" : "POST" } = {}) {
  const [response] = await once(request(url, { method, headers }).end(body), "response");
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

it("is refused in an agent's shell, and names a port that it cannot have", async () => {
  const project = setUp();
  expect(project.waymark(["ui"], { env: { CLAUDECODE: "1" } }).stderr).toContain("Only a person");
  expect(project.waymark(["ui", "--port", "70000"]).status).toBe(2);
  const { port } = new URL((await serve(project)).url);
  expect(project.waymark(["ui", "--no-open", "--port", port]).stderr).toContain(`Port ${port} is in use`);
});

it("answers only its own page, with its secret, and writes that to no file", async () => {
  const project = setUp();
  project.json(["memory", "add", "Deploys go out on Tuesdays.", "--yes"]);
  const { server, url } = await serve(project);
  const { origin, hostname, port, pathname } = new URL(url);
  expect(hostname).toBe("127.0.0.1");
  const body = JSON.stringify({ limit: 5 });
  const records = await ask(`${url}api/records`, { body, headers: { origin } });
  expect(records.text).toContain("Tuesdays");
  expect(records.headers["content-security-policy"]).toMatch(/default-src 'none'.*script-src 'self';/);
  expect(records.headers).toMatchObject({ "cache-control": "no-store", "referrer-policy": "no-referrer" });

  const strangers = [
    ...Object.keys(CALLS).map((name) => ask(`${origin}/${"0".repeat(32)}/api/${name}`, { body })),
    ...["/", "/api/records", "/open/guess"].map((path) => ask(origin + path)),
    ask(`${url}api/records`, { body, headers: { host: `example.test:${port}` } }),
    ...["http://example.test", "null", "http://127.0.0.1:1"].map((origin) =>
      ask(`${url}api/records`, { body, headers: { origin } }),
    ),
  ];
  expect(new Set((await Promise.all(strangers)).map(({ status }) => status))).toEqual(new Set([403]));

  const wrong = [
    ["records", "{"],
    ["records", '{"limit": "all"}'],
    ["constructor", "{}"],
    ["records?project=none", body],
  ];
  const statuses = await Promise.all(
    wrong.map(async ([name, body]) => (await ask(`${url}api/${name}`, { body })).status),
  );
  expect(statuses).toEqual([400, 400, 404, 404]);

  server.kill("SIGINT");
  expect(await once(server, "exit")).toEqual([0, null]);
  const files = [project.home, project.dir].flatMap((dir) =>
    readdirSync(dir, { recursive: true, withFileTypes: true }),
  );
  const holders = files.filter(
    (file) => file.isFile() && readFileSync(join(file.parentPath, file.name), "latin1").includes(pathname.slice(1, -1)),
  );
  expect(holders).toEqual([]);
});

it.runIf(process.platform === "linux")("gives the browser an address that works once, and not the secret", async () => {
  const project = setUp();
  const bin = scratchDir({ "xdg-open": '#!/bin/sh\nprintf %s "$1" > "$0.new" && mv "$0.new" "$0.given"\n' });
  chmodSync(join(bin, "xdg-open"), 0o755);
  const { url } = await serve({ ...project, env: { ...project.env, PATH: bin + delimiter + project.env.PATH } }, []);
  await until(() => existsSync(join(bin, "xdg-open.given")));
  const given = readFileSync(join(bin, "xdg-open.given"), "utf8");
  const { pathname } = new URL(url);
  expect(given).not.toContain(pathname.slice(1, -1));
  expect((await ask(given)).headers.location).toBe(pathname);
  expect((await ask(given)).status).toBe(403);
});
