import { expect, test } from "vitest";
import { gistOf, relate } from "./relation.ts";

test.each([
  ["Push to main.", "Never push to main.", "opposes"],
  ["Use npm.", "Use pnpm, not npm.", "opposes"],
  ["Use tabs for indentation.", "Use spaces for indentation.", "opposes"],
  ["We support Python 2.", "We no longer support Python 2.", "opposes"],
  ["The server listens on port 3000.", "The server listens on port 8080.", "differs"],
  ["Use zod for validation.", "Use valibot for validation.", "differs"],
  ["Don't edit generated files.", "Never edit the generated files.", "repeats"],
  ["The e2e tests need Docker.", "The e2e tests need Docker locally.", "resembles"],
  ["Always run the tests before publishing.", "Always run the linter before publishing.", undefined],
  ["Use pnpm for scripts.", "Use pnpm for installs.", undefined],
  ["Use pnpm.", "The npm registry rejects large tarballs.", undefined],
  ["Skip the tests.", "Always run the tests.", "opposes"],
  ["Use pnpm.", "Never use yarn.", undefined],
  ["Never log passwords.", "Logs rotate daily.", undefined],
  ["Never merge without review.", "Always get a review before you merge.", "repeats"],
  ["Never skip the tests.", "Always run the tests.", "repeats"],
  ["Always run the tests.", "Never mock the database in tests.", undefined],
  ["Jobs are kept in SQLite.", "Orders are kept in MySQL shards.", undefined],
])("%j and %j: %s", (a, b, relation) => {
  expect([relate(gistOf(a), gistOf(b)), relate(gistOf(b), gistOf(a))]).toEqual([relation, relation]);
});
