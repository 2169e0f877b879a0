import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createClient, skillTools } from "@skillplane/client";
import { startNats } from "@skillplane/test-servers";
import { beforeAll, describe, expect, test } from "vitest";
import { folder } from "../support/files.ts";
import { repository } from "../support/git.ts";
import { asks, tea } from "../support/skills.ts";
import { type Address, startEmbedded } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";
import {
  createEnvironment,
  generateTypes,
  PACKAGE,
  PINS,
  type Python,
  pythonWithTools,
  ROOT,
  SOURCE,
} from "./environment.ts";

const TIMEOUT_MS = 900_000;

let python: Python;
let server: Address;

beforeAll(async () => {
  python = await pythonWithTools();
}, TIMEOUT_MS);

beforeAll(async () => {
  const nats = await startNats();
  const system = await startEmbedded({ NATS_URL: nats.url });
  server = { ...system.address, natsUrl: nats.url };
  return async () => {
    await system.stop();
    await nats.stop();
  };
});

describe("the Python code", { timeout: TIMEOUT_MS }, () => {
  test("passes ruff, in the whole repository", async () => {
    expect(await python(["-m", "ruff", "check"])).toContain("All checks passed");
    expect(await python(["-m", "ruff", "format", "--check"])).toContain("already formatted");
  });

  test("passes strict mypy", async () => {
    expect(await python(["-m", "mypy"], { cwd: PACKAGE })).toContain("Success");
  });

  test("has the types of the server's OpenAPI document", async () => {
    const fresh = folder();

    await generateTypes(python, server.url, fresh);

    expect(readdirSync(fresh).sort()).toEqual(["_routes.py", "types.py"]);
    for (const name of readdirSync(fresh)) {
      const committed = readFileSync(join(SOURCE, "skillplane", name), "utf8");
      expect(committed, `${name} is stale: run \`npm run python:types\`.`).toBe(
        readFileSync(join(fresh, name), "utf8"),
      );
    }
  });

  test("passes its tests against a real server", async () => {
    const tools = skillTools(createClient({ url: server.url, token: server.ownerToken }));
    const env = {
      // For the programs that the tests start.
      PYTHONPATH: SOURCE,
      NO_PROXY: "127.0.0.1,localhost",
      TEST_URL: server.url,
      TEST_NATS_URL: server.natsUrl,
      TEST_OWNER_TOKEN: server.ownerToken,
      TEST_TYPESCRIPT_TOOLS: JSON.stringify(
        tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
      ),
    };

    const output = await python(["-m", "pytest", "--quiet", "--tb=short"], { cwd: PACKAGE, env });

    expect(output).toMatch(/^\d+ passed/m);
  });
});

const PROGRAM = `
import importlib.resources, importlib.util, sys
import skillplane

assert importlib.resources.files(skillplane).joinpath("py.typed").is_file()
print(skillplane.Client().select(message=sys.argv[1])["selected"][0]["name"])
print([name for name in ["nats", "langchain", "agents"] if importlib.util.find_spec(name)])
`;

/** What a program prints in an environment that has only what was installed there. */
async function useInstalled(installed: Python) {
  const tenant = await createTenant(server);
  await tenant.client.createSkill(tea);
  const output = await installed(["-c", PROGRAM, asks.tea], { cwd: folder(), env: tenant.env });
  return output.trim().split(/\r?\n/);
}

describe("pip installs the client", { timeout: TIMEOUT_MS }, () => {
  const install = ["install", "--no-compile", "--constraint", PINS];

  test("from a built wheel, with no extra", async () => {
    const { python: installed, pip } = await createEnvironment(folder());
    const wheels = folder();
    await pip("wheel", "--no-deps", "--wheel-dir", wheels, PACKAGE);

    await pip(...install, join(wheels, readdirSync(wheels)[0]));

    expect(await useInstalled(installed)).toEqual([tea.name, "[]"]);
  });

  test("from a Git URL, with the extra for NATS", async () => {
    const { python: installed, pip } = await createEnvironment(folder());
    const { root, commit } = repository({ "README.md": "A copy of the working tree's package." });
    const list = ["ls-files", "--cached", "--others", "--exclude-standard", PACKAGE];
    const paths = execFileSync("git", list, { cwd: ROOT, encoding: "utf8" }).trim().split("\n");
    for (const path of paths) cpSync(join(ROOT, path), join(root, path));
    commit();

    // An older pip takes a URL with no host for a path.
    const url = `git+file://localhost${pathToFileURL(root).pathname}#subdirectory=packages/client-python`;
    await pip(...install, `skillplane-client[nats] @ ${url}`);

    expect(await useInstalled(installed)).toEqual([tea.name, "['nats']"]);
  });
});
