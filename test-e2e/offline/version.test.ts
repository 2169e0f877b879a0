import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { run } from "../support/processes.ts";

const versionOf = (path: string) =>
  JSON.parse(readFileSync(new URL(`../../${path}`, import.meta.url), "utf8")).version;
const version = versionOf("package.json");

test("--version prints the package's version, also as JSON", async () => {
  expect(await run(["--version"])).toMatchObject({ code: 0, stdout: `${version}\n` });
  expect((await run(["--version", "--json"])).json).toEqual({ version });
});

test("the SDK's package has the same version", () => {
  expect(versionOf("packages/client/package.json")).toBe(version);
});
