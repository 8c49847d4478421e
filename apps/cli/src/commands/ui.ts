import { spawn } from "node:child_process";
import { WaymarkError } from "@x/core";
import { serveUi } from "@x/ui";
import { command } from "../framework/command.ts";
import { write } from "../framework/output.ts";
import { refuseAgent } from "../framework/person.ts";
import { lentModels } from "./hosts/adapters.ts";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer.exe" };
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

function openBrowser(url: string): void {
  const opener = spawn(OPENERS[process.platform] ?? "xdg-open", [url], { detached: true, stdio: "ignore" });
  // Without a browser, the printed address is all that is needed.
  opener.on("error", () => {}).unref();
}

export default command({
  summary: "See and govern what the agent knows, in a browser (a person only)",
  effect: "person",
  details:
    "It serves one page on this machine until Ctrl-C. The address holds a secret: whoever has it can act as you.",
  example: "waymark ui",
  options: {
    port: { value: "N", number: true, help: "The port to listen on. Any free one by default" },
    "no-open": { help: "Only print the address" },
  },
  async run(call) {
    refuseAgent(call, "open Waymark's page");
    const { env, flags } = call;
    const { port = 0 } = flags;
    if (!Number.isInteger(port) || port > 65_535)
      throw new WaymarkError("usage", "--port takes a whole number up to 65535.");
    const stopped = new Promise((stop) => {
      for (const name of SIGNALS) process.once(name, stop);
    });
    const { url, launchUrl, close } = await serveUi({ cwd: process.cwd(), env, port, models: () => lentModels(env) });
    write(
      1,
      call.json
        ? `${JSON.stringify({ url })}\n`
        : `Waymark is at ${url}\nKeep the address to yourself. Ctrl-C stops it.\n`,
    );
    if (!flags["no-open"]) openBrowser(launchUrl);
    await stopped;
    await close();
    return 0;
  },
});
