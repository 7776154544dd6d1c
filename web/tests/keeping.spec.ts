import { expect, openStudio, packFiles, test } from "./studio";

test("a pack is read back", async ({ page }) => {
  const files = { "a.sgs": "// 甲\n", "a.png": Buffer.from([1, 2]) };
  await openStudio(page, files);
  expect(await packFiles(page)).toEqual(files);
});
