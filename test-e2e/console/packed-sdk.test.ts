import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect } from "vitest";
import { folder } from "../support/files.ts";
import { asks, tea } from "../support/skills.ts";
import { test } from "./testing/test.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** An application's folder, with the SDK from its tarball and with nothing else but zod. */
function installPacked() {
  const app = folder({ "node_modules/@skillplane/client/.keep": "" });
  const installed = join(app, "node_modules/@skillplane/client");
  // The build is there already, and other tests are running from it.
  const pack = ["pack", join(root, "packages/client"), "--ignore-scripts", "--silent"];
  const tarball = execFileSync("npm", pack, { cwd: app, encoding: "utf8" }).trim();
  execFileSync("tar", ["-xzf", tarball, "-C", installed, "--strip-components=1"], { cwd: app });
  symlinkSync(join(root, "node_modules/zod"), join(app, "node_modules/zod"));
  return { app, installed };
}

test("the packed SDK bundles for a browser, and works in one", async ({ page, tenant }) => {
  const { app, installed } = installPacked();
  const contents = `
    import { createClient, createNatsClient } from "@skillplane/client";

    globalThis.useSdk = async ({ url, token, skill, message }) => {
      const client = createClient({ url, token });
      await client.createSkill(skill);
      const { selected } = await client.select({ message });
      const executed = await client.execute(skill.name, {}, ({ content }) => content);

      // A connection that answers with the request's own header, as one over WebSocket could.
      const request = async (_subject, _data, { headers }) => ({
        data: new TextEncoder().encode(JSON.stringify({ sent: headers.toString() })),
      });
      const { sent } = await createNatsClient({ connection: { request }, token }).listSkills();
      return { selected, executed, sent };
    };`;

  const { outputFiles } = await build({
    stdin: { contents, resolveDir: app },
    absWorkingDir: app,
    bundle: true,
    platform: "browser",
    write: false,
  });
  // Any page of the server's own origin that has no content security policy.
  await page.route(tenant.url, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(tenant.url);
  await page.addScriptTag({ content: outputFiles[0].text });
  const given = { url: tenant.url, token: tenant.token, skill: tea, message: asks.tea };

  expect(await page.evaluate((input) => globalThis.useSdk(input), given)).toMatchObject({
    selected: [{ name: tea.name }],
    executed: tea.content,
    sent: expect.stringContaining(tenant.token),
  });
  const code = readFileSync(join(installed, "dist/client.js"), "utf8");
  expect(code).not.toMatch(/["']node:/);
  expect(code, "skillplane/client").toBe(readFileSync(join(root, "dist/client.js"), "utf8"));
});
