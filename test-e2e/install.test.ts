import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { modelFolder } from "@skillplane/encoder/testing";
import { freePort } from "@skillplane/test-servers";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";

const root = fileURLToPath(new URL("..", import.meta.url));
const token = "a-token-for-the-install-tests-0123456789";
const message = "Please prune my bonsai tree";
const skill = `---
name: bonsai-pruning
description: Prune and shape a bonsai tree. Use when asked about pruning bonsai.
---
Cut just above a bud.
`;
const program = (sdk: string) => `
import { createClient } from "${sdk}";

export async function selectedNames(url: string, token: string): Promise<string[]> {
  const client = createClient({ url, token });
  // @ts-expect-error: this fails to compile if the types have decayed to any.
  void (() => client.select({ message: 1 }));
  const reply = await client.select({ message: ${JSON.stringify(message)} });
  return reply.selected.map((selected) => selected.name);
}
`;

// A newcomer's shell: nothing of the npm run around this test, and no server of the developer's.
const inherited =
  /^(?:npm_(?!config_)|npm_config_.*prefix|INIT_CWD|GIT_|SKILLPLANE_|(?:NATS|DATABASE|REDIS|EVENTSTORE)_URL)/;
const shell = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name))),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  // ONNX Runtime's install script fails at once on this value, so an install that runs it fails.
  ONNXRUNTIME_NODE_INSTALL: "must-not-run",
};

let scratch: string;
let repository: string;

async function run(cwd: string, [command, ...args]: string[], env = {}) {
  const options = { cwd, env: { ...shell, ...env } };
  const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** A folder outside the checkout, with one skill in it. */
async function newProject() {
  const folder = await mkdtemp(join(scratch, "project-"));
  await mkdir(join(folder, "skills/bonsai-pruning"), { recursive: true });
  await writeFile(join(folder, "skills/bonsai-pruning/SKILL.md"), skill);
  await writeFile(join(folder, "package.json"), '{ "type": "module" }');
  return folder;
}

async function serve(cwd: string, [command, ...args]: string[]) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const env = {
    SKILLPLANE_URL: url,
    SKILLPLANE_ADMIN_TOKEN: token,
    SKILLPLANE_TOKEN: token,
    SKILLPLANE_HOME: join(cwd, "home"),
  };
  const server = spawn(command, [...args, "--port", `${port}`, "--data", "data"], {
    cwd,
    env: { ...shell, ...env },
    detached: true,
  });
  let output = "";
  for (const stream of [server.stdout, server.stderr])
    stream.on("data", (text) => (output += text));
  let isRunning = true;
  const closed = once(server, "close").finally(() => (isRunning = false));
  onTestFinished(async () => {
    if (isRunning) process.kill(-(server.pid as number), "SIGKILL");
    await closed;
  });

  const isReady = () =>
    fetch(`${url}/readyz`).then(
      ({ ok }) => ok,
      () => false,
    );
  await expect.poll(async () => !isRunning || (await isReady()), { timeout: 240_000 }).toBe(true);
  expect(isRunning, output).toBe(true);
  return { server, env, isReady };
}

/** Answers come from words until the encoder has started and the skill has its vectors. */
async function expectSelectsByMeaning(cwd: string, command: string, env: object) {
  const select = async () =>
    JSON.parse(await run(cwd, [command, "select", message, "--json"], env));
  await expect.poll(select, { timeout: 60_000, interval: 500 }).toMatchObject({
    scorer: expect.stringMatching(/^hybrid/),
    selected: [{ name: "bonsai-pruning" }],
  });
}

/** Runs the README's `npx skillplane` commands in order, and checks the selection that it shows. */
async function expectReadmeWorks(clone: string, env: object) {
  const readme = await readFile(join(clone, "README.md"), "utf8");
  const outputs: string[] = [];
  for (const [command] of readme.matchAll(/^npx skillplane .*/gm)) {
    outputs.push(await run(clone, ["sh", "-c", command], env));
  }
  const firstSelected = /^SELECTED .*\n(\S+ +\S+)/m;
  expect(outputs.length).toBeGreaterThan(1);
  expect(outputs[0]).toContain(firstSelected.exec(readme)[1]);
}

async function expectCommandWorks(cwd: string, command: string) {
  const { env } = await serve(cwd, [command, "serve"]);
  expect(await run(cwd, [command, "--version"])).toMatch(/^\d+\.\d+\.\d+/);
  const imported = JSON.parse(await run(cwd, [command, "import", "skills", "--json"], env));
  expect(imported.skills).toMatchObject([{ name: "bonsai-pruning", status: "created" }]);
  await expectSelectsByMeaning(cwd, command, env);
  // A job needs the parts that load late: the queue's SQL, and the worker thread.
  await expect(run(cwd, [command, "calibrate", "bonsai-pruning"], env)).rejects.toThrow("too few");
  const page = await (await fetch(env.SKILLPLANE_URL)).text();
  const script = await fetch(env.SKILLPLANE_URL + /src="([^"]+)"/.exec(page)[1]);
  expect(script.headers.get("content-type")).toContain("javascript");
  return env.SKILLPLANE_URL;
}

async function expectClientWorks(cwd: string, url: string, sdk = "skillplane/client") {
  await writeFile(join(cwd, "program.ts"), program(sdk));
  const tsc = join(root, "node_modules/.bin/tsc");
  await run(cwd, [tsc, "--strict", "--module", "nodenext", "program.ts"]);
  const call = `import { selectedNames } from "./program.js";
    console.log(String(await selectedNames("${url}", "${token}")));`;
  const names = await run(cwd, [process.execPath, "--input-type=module", "--eval", call]);
  expect(names.trim()).toBe("bonsai-pruning");
}

// Into the user's cache, where each install finds it.
beforeAll(async () => void (await modelFolder()), 900_000);

// Everything works on a commit of the working tree, so the checkout's own dist is left alone.
beforeAll(async () => {
  scratch = await mkdtemp(join(tmpdir(), "skillplane-install-"));
  repository = join(scratch, "skillplane.git");
  const git = ["git", `--git-dir=${repository}`, `--work-tree=${root}`];
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  await run(scratch, ["git", "init", "--bare", repository]);
  await run(root, [...git, "add", "--all"]);
  await run(root, [...git, ...author, "commit", "--no-gpg-sign", "--no-verify", "-m", "Snapshot"]);
  await run(scratch, ["git", "clone", repository, "clone"]);
  return () => rm(scratch, { recursive: true, force: true });
});

// Packing ONNX Runtime's binaries takes most of the time.
describe("outside the checkout", { timeout: 600_000 }, () => {
  test("npm start on a fresh clone imports, runs the README's commands, and stops", async () => {
    const project = await newProject();
    const clone = join(scratch, "clone");
    const command = join(clone, "dist/skillplane.js");

    const start = ["npm", "start", "--prefix", clone, "--", "--import", "skills"];
    const { server, env, isReady } = await serve(project, start);

    await expectSelectsByMeaning(project, command, env);
    expect(await readdir(project)).toContain("data");
    expect(await run(clone, ["git", "status", "--porcelain"])).toBe("");
    await expectReadmeWorks(clone, env);

    server.kill("SIGTERM");
    // The server shares npm's output, which closes only when both have ended.
    await once(server, "close");
    expect(await isReady()).toBe(false);
  });

  test("npm ci in the clone leaves ONNX Runtime's install script alone", async () => {
    const clone = join(scratch, "clone");

    await run(clone, ["npm", "ci"]);

    expect(await readdir(join(clone, "node_modules/onnxruntime-node"))).toContain("bin");
  });

  test("the packed tarball has the command and the client", async () => {
    const project = await newProject();
    const pack = ["npm", "pack", "--json", "--pack-destination", project];
    const [{ filename, files }] = JSON.parse(await run(join(scratch, "clone"), pack));
    const bindings = files.flatMap(
      ({ path }) => /onnxruntime\/(.*)\/.*\.node$/.exec(path)?.[1] ?? [],
    );
    expect(bindings.sort().join(" ")).toBe(
      "darwin/arm64 linux/arm64 linux/x64 win32/arm64 win32/x64",
    );
    expect(files.map(({ path }) => path)).toEqual(
      expect.arrayContaining([
        "dist/onnxruntime/LICENSE",
        "dist/onnxruntime/ThirdPartyNotices.txt",
      ]),
    );

    await run(project, ["npm", "install", `./${filename}`]);

    const url = await expectCommandWorks(project, join(project, "node_modules/.bin/skillplane"));
    await expectClientWorks(project, url);
  });

  test("the SDK packs by itself, small and with its types", async () => {
    const project = await newProject();
    const clone = join(scratch, "clone");
    const pack = [
      "npm",
      "pack",
      "-w",
      "@skillplane/client",
      "--json",
      "--pack-destination",
      project,
    ];
    const [{ filename, size }] = JSON.parse(await run(clone, pack));

    await run(project, ["npm", "install", `./${filename}`]);

    expect(size).toBeLessThan(500_000);
    const installed = await readdir(join(project, "node_modules"));
    expect(installed.sort()).toEqual([".package-lock.json", "@skillplane", "zod"]);
    const command = join(clone, "dist/skillplane.js");
    const { env } = await serve(project, [command, "serve", "--import", "skills"]);
    await expectClientWorks(project, env.SKILLPLANE_URL, "@skillplane/client");
  });

  test("an install from a git URL has the command and the client", async () => {
    const project = await newProject();

    await run(project, ["npm", "install", `git+${pathToFileURL(repository)}`]);

    const url = await expectCommandWorks(project, join(project, "node_modules/.bin/skillplane"));
    await expectClientWorks(project, url);
  });

  test("a global install from a git URL has the command", async () => {
    const project = await newProject();
    const prefix = join(project, "global");
    await mkdir(join(prefix, "lib"), { recursive: true });

    const source = `git+${pathToFileURL(repository)}`;
    await run(project, ["npm", "install", "--global", "--prefix", prefix, source]);

    await expectCommandWorks(project, join(prefix, "bin/skillplane"));
  });
});
