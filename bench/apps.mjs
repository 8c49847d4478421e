// The tests' app on each SDK, over the built package. They are TypeScript, so they are compiled first.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const url = (path) => new URL(`../${path}`, import.meta.url);
const toBuilt = {
  name: "built",
  setup({ onResolve }) {
    const filter = /^@x\/sdks\//;
    onResolve({ filter }, ({ path }) => ({
      path: url(`dist/bin/${path.replace(filter, "")}.js`).href,
      external: true,
    }));
    onResolve({ filter: /^[@a-z][^:]*$/ }, () => ({ external: true }));
  },
};
// Beside the SDKs that it imports.
const compiled = url("apps/sdks/dist/apps.js");
await build({
  stdin: {
    contents: 'export { APPS, VARIANTS } from "./apps/index.ts"; export { TOOLS } from "./scripts.ts";',
    resolveDir: fileURLToPath(url("apps/sdks/test")),
  },
  outfile: fileURLToPath(compiled),
  bundle: true,
  format: "esm",
  platform: "node",
  plugins: [toBuilt],
});

export const { APPS, TOOLS, VARIANTS } = await import(compiled);
export const { scriptedFetch } = await import(url("dist/bin/testing.js"));
export const { postgresStore } = await import(url("dist/bin/postgres.js"));

/** A model that makes the call that `callFor` gives for the latest request, and then answers. `onRequest` sees what it is sent. */
export function oneCallModel(callFor, onRequest = () => {}) {
  let hasCalled = false;
  return scriptedFetch(async (request) => {
    onRequest(request);
    hasCalled = !hasCalled;
    return hasCalled ? { calls: [callFor()] } : { text: "It is noon, and the cart's total is now right." };
  });
}

export const say = (app, history, content) => app.run([...history, { role: "user", content }], { see() {} });
