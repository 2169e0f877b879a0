import { spawnSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readJson, root, workspaces } from "./checkout/root.js";

const services = workspaces().filter((folder) => folder.startsWith("services/"));

/** The repository's manifests and rules, without its sources. */
function skeleton() {
  const copy = mkdtempSync(join(tmpdir(), "skillplane-skeleton-"));
  onTestFinished(() => rmSync(copy, { recursive: true, force: true }));
  for (const folder of [".", ...workspaces()]) {
    mkdirSync(join(copy, folder, "src"), { recursive: true });
    for (const name of ["package.json", "package-lock.json", "turbo.json", ".gitignore"]) {
      if (existsSync(join(root, folder, name)))
        cpSync(join(root, folder, name), join(copy, folder, name));
    }
  }
  return copy;
}

function turbo(cwd: string, ...args: string[]) {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1", NO_COLOR: "1" };
  return spawnSync(join(root, "node_modules/.bin/turbo"), args, { cwd, env, encoding: "utf8" });
}

test("the workspaces as declared keep their boundaries", () => {
  expect(turbo(skeleton(), "boundaries").status).toBe(0);
});

test.each(services)("neither a service nor a library may depend on %s", (service) => {
  const { name } = readJson(`${service}/package.json`);
  for (const folder of [services.find((other) => other !== service), "packages/client"]) {
    const copy = skeleton();
    const manifest = readJson(`${folder}/package.json`);
    manifest.dependencies[name] = "*";
    writeFileSync(join(copy, `${folder}/package.json`), JSON.stringify(manifest));

    const { status, stderr } = turbo(copy, "boundaries");

    expect(status).toBe(1);
    expect(stderr).toContain(manifest.name);
  }
});

test.each(["@skillplane/registry", "../../registry/src/index.ts"])(
  "a service may not import %s without declaring it",
  (specifier) => {
    const copy = skeleton();
    writeFileSync(join(copy, "services/registry/src/index.ts"), "export const a = 1;");
    writeFileSync(join(copy, "services/gateway/src/index.ts"), `import { a } from "${specifier}";`);

    const { status, stderr } = turbo(copy, "boundaries");

    expect(status).toBe(1);
    expect(stderr).toContain(specifier);
  },
);

test("a change to a package's source checks the types of its dependents again", () => {
  const copy = skeleton();
  function cacheKeys() {
    const { tasks } = JSON.parse(turbo(copy, "run", "typecheck", "--dry=json").stdout);
    return Object.fromEntries(tasks.map(({ taskId, hash }) => [taskId, hash]));
  }
  const before = cacheKeys();

  appendFileSync(join(copy, "packages/selector/src/index.ts"), "export {};");

  const after = cacheKeys();
  expect(after["@skillplane/cli#typecheck"]).not.toBe(before["@skillplane/cli#typecheck"]);
  expect(after["@skillplane/bus#typecheck"]).toBe(before["@skillplane/bus#typecheck"]);
});

test("the lockfile names no registry host", () => {
  const sources = Object.values(readJson("package-lock.json").packages).map(
    ({ resolved }) => resolved ?? "",
  );

  expect(sources.filter((source) => source.includes("://"))).toEqual([]);
});

// On Linux that script downloads CUDA libraries. `allowScripts` stops it only in recent releases of
// npm, but every release skips a script, and a check of the system, that the lockfile leaves out.
test("the lockfile has ONNX Runtime install on any system, without its install script", () => {
  const entry = readJson("package-lock.json").packages["node_modules/onnxruntime-node"];

  const fix = "npm adds this when it updates the package. Delete it from package-lock.json.";
  expect(entry.hasInstallScript, fix).toBeUndefined();
  expect(entry.os, fix).toBeUndefined();
});
