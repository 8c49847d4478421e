import { openWorkspace, renderError } from "@x/core";
import { scratchDir, scratchRepo } from "@x/test-fixtures";
import { expect, it } from "vitest";
import { openHandoffs, openNotebook } from "./index.ts";

it("keeps each task's notebook and the handoffs on disk when given cwd and home", () => {
  const place = { cwd: scratchRepo(), home: scratchDir() };
  expect(openNotebook(place).index()).toEqual([]);
  expect(openHandoffs(place).list()).toEqual([]);
  expect(openWorkspace(place).identified).toBe(false);

  const notebook = openNotebook({ ...place, task: "a" });
  notebook.write("plan", "First the parser.");
  const { id } = openHandoffs(place).save({ task: "a", brief: "Go on.", worktree: place.cwd }, notebook);
  expect(openNotebook({ ...place, task: "a" }).read("plan").text).toBe("First the parser.");
  expect(openNotebook({ ...place, task: "b" }).index()).toEqual([]);
  expect(openHandoffs(place).get(id).brief).toBe("Go on.");
});

it("gives an error's next step as data, and words it for the command line by default", () => {
  const failure = (() => {
    try {
      return openHandoffs().get("nope");
    } catch (error) {
      return error;
    }
  })();
  expect(renderError(failure)).toContain("waymark resume --list");
  expect(renderError(failure, { wordHint: ({ kind }) => kind })).toBe('No handoff has the id "nope".\nhandoff.list');
});
