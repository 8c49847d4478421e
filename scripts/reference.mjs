// `npm run docs`: writes the API reference to docs/api/, from the libraries' doc comments.
import { join } from "node:path";
import { Application, Converter, ReflectionKind } from "typedoc";
import { publicEntries } from "./entries.mjs";
import { root } from "./workspace.mjs";

const entries = publicEntries();
const portable = (path) => path.replaceAll("\\", "/");
const app = await Application.bootstrap({
  name: "Waymark",
  entryPoints: entries.map(({ source }) => portable(source)),
  tsconfig: join(root, "tsconfig.json"),
  readme: "none",
  disableSources: true,
  // Types are checked by a task of their own.
  skipErrorChecking: true,
  validation: { notExported: false, invalidLink: true },
  logLevel: "Warn",
});

// A page is named as its entry is imported.
app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
  if (!reflection.kindOf(ReflectionKind.Module)) return;
  const file = context.getSymbolFromReflection(reflection)?.declarations?.[0]?.fileName;
  reflection.name = entries.find(({ source }) => portable(source) === file)?.specifier ?? reflection.name;
});

const project = await app.convert();
if (!project) process.exit(1);
app.validate(project);
await app.generateDocs(project, join(root, "docs/api"));
console.log(`The reference for ${entries.length} entries is in docs/api/index.html.`);
