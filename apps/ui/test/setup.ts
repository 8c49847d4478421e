import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { findProgram } from "@x/core/internal";
import { createHarness } from "@x/harness";
import { BIN, scratchDir, scratchProject, skipHost } from "@x/test-fixtures";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, expect, it, onTestFinished } from "vitest";

/** Markup and script, for every field that is shown. If any of it ran or became an element, `check` would tell. */
export const HOSTILE = `<img src=x onerror="window.ran=1"><script>window.ran=1</script><b id=made>{{7*7}}</b>`;

/** A repository, a harness on it, and Claude Code's folder for its transcripts. */
export function setUp(files = {}) {
  const project = scratchProject(files);
  Object.assign(project.env, { CLAUDE_CONFIG_DIR: scratchDir() });
  const harness = createHarness({ cwd: project.dir, env: project.env });
  onTestFinished(harness.close);
  return { ...project, cwd: project.dir, harness };
}

export async function serve({ dir, env }, args = ["--no-open"]) {
  const server = spawn(process.execPath, [BIN, "ui", "--json", ...args], {
    cwd: dir,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void server.kill("SIGKILL"));
  const [line] = await once(createInterface({ input: server.stdout }), "line");
  return { server, url: JSON.parse(line).url };
}

/** A test in a real browser, and the function that opens a project's page in it. */
export function withBrowser() {
  const found = ["chromium", "chromium-browser", "google-chrome"]
    .map((name) => findProgram(name, process.env))
    .find(Boolean);
  const executablePath = found ?? skipHost("a browser", "There is no chromium on PATH.");
  let browser: ReturnType<typeof chromium.launch> | undefined;
  afterAll(async () => (await browser)?.close());

  async function open(project, address = "") {
    browser ??= chromium.launch({ executablePath });
    const { server, url } = await serve(project);
    const page = await (await browser).newPage();
    onTestFinished(() => page.context().close());
    page.setDefaultTimeout(60_000);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
    await page.goto(url + address);

    /** That the view is accessible in light and dark, fits a phone, and has run none of the stored text. */
    async function check() {
      await page.evaluate(axe.source);
      for (const [colorScheme, width] of [
        ["dark", 380],
        ["light", 1280],
      ]) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 800 });
        const { violations } = await page.evaluate("axe.run({ preload: false })");
        expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
        await expect.poll(() => page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
      }
      expect(await page.evaluate('[window.ran, document.querySelector("#made, main img, main script")]')).toEqual([
        undefined,
        null,
      ]);
      expect(faults).toEqual([]);
    }
    const see = (text) => page.getByText(text).filter({ visible: true }).first().waitFor();
    const press = (name) => page.getByRole("button", { name }).first().click();
    return { page, server, url, check, see, press };
  }
  return { browserTest: it.skipIf(!executablePath), open };
}
