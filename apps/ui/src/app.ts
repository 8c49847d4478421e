// The routes, and who may use them. The page speaks for a person, so nothing is served without the address's secret.
import { timingSafeEqual } from "node:crypto";
import { readFileSync } from "node:fs";
import {
  createMasker,
  describeError,
  findAsset,
  hashOf,
  maskSecrets,
  PAGE_COLOURS,
  WaymarkError,
} from "@x/core/internal";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import { makeCall } from "./calls.ts";
import type { Projects } from "./projects.ts";

interface AppOptions {
  secret: string;
  /** Is exchanged for the secret, once. */
  launch: string;
  /** The values of `Host` that name this server. Any other may be a page elsewhere whose name was pointed at loopback. */
  hosts: readonly string[];
  projects: Projects;
}

const MAX_BODY_BYTES = 1 << 20;
const SELF = ["'self'"];
const NONE = ["'none'"];
const STATUS_OF: Record<string, 400 | 404 | 409> = { usage: 400, invalid: 400, "not-found": 404, refused: 409 };

const PAGE = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Waymark</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="page.css">
<script type="module" src="page.js"></script>
</head>
<body><noscript>This page needs JavaScript.</noscript></body>
</html>
`;
const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path fill="#3b7dd8" d="M7 1h2v2h4l2 2.5L13 8H9v7H7V8H3V3h4z"/></svg>`;

const asset = (name: string): string => readFileSync(findAsset(`ui/${name}`, { moduleUrl: import.meta.url }), "utf8");
const isSame = (given: string, wanted: string): boolean =>
  timingSafeEqual(Buffer.from(hashOf(given)), Buffer.from(hashOf(wanted)));

/** JSON in which every text is masked, also by the values in the project's own `.env`. */
function maskedJson(data: unknown, root: string): string {
  const { mask } = createMasker({ from: "output", folders: [root] });
  return JSON.stringify(data, (_key, value) => (typeof value === "string" ? mask(value) : value));
}

export function createApp({ secret, launch, hosts, projects }: AppOptions): Hono {
  const app = new Hono();
  const contentSecurityPolicy = {
    ...{ defaultSrc: NONE, baseUri: NONE, formAction: NONE, frameAncestors: NONE },
    ...{ scriptSrc: SELF, styleSrc: SELF, imgSrc: SELF, connectSrc: SELF },
    requireTrustedTypesFor: ["'script'"],
  };
  app.use(secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false }));
  app.use(async (context, next) => {
    context.header("Cache-Control", "no-store");
    const { host = "", origin } = context.req.header();
    const isOurs = hosts.includes(host) && (origin === undefined || origin === `http://${host}`);
    return isOurs ? next() : context.text("This server answers only its own page.", 403);
  });

  let isLaunched = false;
  app.get("/open/:key", (context, next) => {
    if (isLaunched || !isSame(context.req.param("key"), launch)) return next();
    isLaunched = true;
    return context.redirect(`/${secret}/`);
  });
  app.use(async (context, next) => {
    const [, given = ""] = context.req.path.split("/");
    return isSame(given, secret) ? next() : context.text("Open the address that `waymark ui` printed.", 403);
  });

  const typed = (type: string): Record<string, string> => ({ "Content-Type": `${type}; charset=utf-8` });
  app.get("/:secret", (context) => context.redirect(`/${secret}/`));
  app.get("/:secret/", (context) => context.html(PAGE));
  app.get("/:secret/page.js", (context) => context.body(asset("page.js"), 200, typed("text/javascript")));
  app.get("/:secret/page.css", (context) => context.body(PAGE_COLOURS + asset("page.css"), 200, typed("text/css")));
  app.get("/:secret/icon.svg", (context) => context.body(ICON, 200, typed("image/svg+xml")));
  app.post("/:secret/api/:name", bodyLimit({ maxSize: MAX_BODY_BYTES }), async (context) => {
    const input = await context.req.json().catch(() => {
      throw new WaymarkError("usage", "The request is not JSON.");
    });
    const project = await projects.open(context.req.query("project"));
    const data = await makeCall(context.req.param("name"), input, project, projects);
    return context.body(maskedJson(data ?? null, project.root), 200, typed("application/json"));
  });
  app.onError((error, context) => {
    if (error instanceof HTTPException)
      return context.json({ error: error.message || "The request is too large." }, error.status);
    const status = (error instanceof WaymarkError && STATUS_OF[error.code]) || 500;
    return context.json({ error: maskSecrets(describeError(error)) }, status);
  });
  return app;
}
