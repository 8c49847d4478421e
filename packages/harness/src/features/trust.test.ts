import { expect, it } from "vitest";
import { setUp } from "../../test/setup.ts";

it("lets a custom agent show its person what came with the repository, and accept only what they read", async () => {
  const settings = (review) => ({ ".waymark/config.json": JSON.stringify({ memory: { review } }) });
  const { harness, workspace } = setUp(settings("strict"));
  workspace.write(settings("auto"));
  const { files } = await harness.trust.waiting();
  expect(files).toMatchObject([{ content: expect.stringContaining("auto") }]);

  workspace.write({ ".waymark/config.json": `${files[0].content}\n\n ` });
  expect(await harness.trust.accept(files)).toEqual([]);
  expect(await harness.trust.accept((await harness.trust.waiting()).files)).toMatchObject([{ outcome: "applied" }]);
  expect((await harness.trust.waiting()).files).toEqual([]);
});
