import { scratchDir, scratchRepo } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { openMemory } from "./index.ts";

it("keeps records on disk when given cwd and home, and in memory when given nothing", () => {
  const place = { cwd: scratchRepo(), home: scratchDir() };
  openMemory(place).add({ claim: "Use pnpm." });
  openMemory().add({ claim: "Use tabs." });
  expect(openMemory(place).list().items).toMatchObject([{ claim: "Use pnpm." }]);
  expect(openMemory().list().items).toEqual([]);
});
