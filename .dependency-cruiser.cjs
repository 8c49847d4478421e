// Imports point one way: apps -> harness -> the libraries -> core.
const HOSTS = "pi|codex|claude|mcp|sdks|ui";
const rule = (name, from, to) => ({ name, severity: "error", from, to });
const inHarness = (folders) => ({ path: `^packages/harness/src/(${folders})/` });

module.exports = {
  forbidden: [
    rule(
      "library-imports-only-core",
      { path: "^packages/(?!harness/)([^/]+)/" },
      { path: "^packages/", pathNot: "^packages/($1|core)/" },
    ),
    rule("package-imports-no-app", { path: "^packages/" }, { path: "^apps/" }),
    // The command is left out: it starts the adapters and loads single libraries, so that each subcommand stays small.
    rule(
      "adapter-imports-only-harness",
      { path: `^apps/(${HOSTS}|host-kit)/` },
      { path: "^(apps|packages)/", pathNot: "^(apps/($1|host-kit)|packages/(harness|core))/" },
    ),
    rule("source-imports-no-fixture", {}, { path: "^test-fixtures/" }),
    rule(
      "packages-meet-by-name",
      { path: "^((?:apps|packages)/[^/]+)/" },
      { path: "^(apps|packages)/", pathNot: "^$1/", dependencyTypesNot: ["aliased"] },
    ),
    rule("feature-knows-no-caller", inHarness("features"), inHarness("tools|lifecycle")),
    rule("tools-know-no-lifecycle", inHarness("tools"), inHarness("lifecycle")),
    rule("lifecycle-knows-no-tool", inHarness("lifecycle"), inHarness("tools")),
  ],
  options: {
    includeOnly: ["^(apps|packages)/[^/]+/src/", "^test-fixtures/src/"],
    exclude: "\\.test\\.ts$",
    tsConfig: { fileName: "tsconfig.json" },
    tsPreCompilationDeps: true,
  },
};
