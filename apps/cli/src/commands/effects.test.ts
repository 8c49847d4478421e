import { reviewCommand } from "@x/policy";
import { expect, test } from "vitest";
import { everyCommand } from "../../../../test/command-list.ts";

function declarationOf({ effect, options = {}, list }) {
  const spellings = Object.entries(options).flatMap(([name, option]) =>
    [`--${name}`, ...(option.short ? [`-${option.short}`] : [])].map((flag) => ({ ...option, flag })),
  );
  const flags = spellings.filter((option) => option.effect).map((option) => [option.flag, option.effect]);
  const valued = [...spellings.filter(({ value }) => value).map(({ flag }) => flag), ...(list ? ["--limit"] : [])];
  // Only a command whose effect depends on its arguments needs them parsed.
  if (flags.length === 0 && effect !== "runs") return { effect };
  return { effect, flags: Object.fromEntries(flags), valued: valued.join(" ") };
}

// After changing a command, write the table again with `npx vitest run apps/cli/src/commands/effects.test.ts -u`.
test("the table that the review goes by is what the commands declare", async () => {
  const rows = [];
  for (const command of await everyCommand()) {
    rows.push(`  ${JSON.stringify(command.path)}: ${JSON.stringify(declarationOf(command))}`);
  }
  const file = "../../../../packages/core/src/shell/own-commands.generated.json";
  await expect(`{\n${rows.join(",\n")}\n}\n`).toMatchFileSnapshot(file);
});

test.each([
  ["memory forget m1", "person-only"],
  ["memory forget m1 --ask 'it is wrong'", "writing"],
  ["memory forget m1 -- --ask", "person-only"],
  ["memory forget m1 --as x", "person-only"],
  ["memory export", "read-only"],
  ["memory export -o all.md", "writing"],
  ["memory export $flags", "unknown"],
  ["trust --list", "read-only"],
  ["install pi --dry-run", "read-only"],
  ["out prune", "destructive"],
  ["$command --yes", "person-only"],
])("`waymark %s` is %s", (args, effect) => expect(reviewCommand(`waymark ${args}`).effect).toBe(effect));
