// A real model that answers through files. A prompt is named by its hash, so an answer is used again until it changes.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const README = `Each file here named NAME.prompt.txt is a whole request to a language model, and you are that model.

For each one that has no NAME.answer.txt beside it: read all of it (in parts, if your viewer cuts it off), then write
your reply to NAME.answer.txt, exactly as you would send it and with nothing else. Answer each request by itself, from
its own text alone, by reading it and not with a program. Open no file outside this folder.

When every request has its answer, create an empty file named DONE here.
`;

/** `ask` gives the answer to a prompt. If there is none yet it leaves the prompt in the stage's folder, and gives nothing. */
export function openModelFiles(folder) {
  const open = new Set();
  function ask(stage, prompt) {
    const name = join(folder, stage, createHash("sha256").update(prompt).digest("hex").slice(0, 12));
    if (existsSync(`${name}.answer.txt`)) return readFileSync(`${name}.answer.txt`, "utf8");
    mkdirSync(join(folder, stage), { recursive: true });
    writeFileSync(join(folder, stage, "README.md"), README);
    writeFileSync(`${name}.prompt.txt`, prompt);
    open.add(`${name}.prompt.txt`);
    return undefined;
  }
  function reportOpen() {
    if (open.size === 0) return;
    console.log(`\nHave a fresh model answer these, as the README beside them says. Then run this again.`);
    console.log([...open].join("\n"));
  }
  return { ask, reportOpen };
}
