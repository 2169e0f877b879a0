import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readJson, root, workspaces } from "./checkout/root.js";

const CHECKS = ["lint", "boundaries", "typecheck", "test:unit"];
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

test.for([
  ["packages/selector/src/index.ts", [...CHECKS, "build:dist"]],
  ["services/registry/src/built-in/skills/new/SKILL.md", [...CHECKS, "build:dist"]],
  ["scripts/build/bundle.js", [...CHECKS, "build:dist"]],
  ["packages/selector/src/index.test.ts", CHECKS],
])("a change to %s runs again only what it may affect", ([path, affected]) => {
  const copy = skeleton();
  function cacheKeys() {
    const tasks = [...CHECKS, "build:dist", "build:onnx-runtime"];
    const plan = JSON.parse(turbo(copy, "run", ...tasks, "--dry=json").stdout);
    return Object.fromEntries(plan.tasks.map(({ task, hash }) => [task, hash]));
  }
  const before = cacheKeys();

  mkdirSync(dirname(join(copy, path)), { recursive: true });
  writeFileSync(join(copy, path), "changed");

  const changed = Object.entries(cacheKeys()).filter(([task, hash]) => hash !== before[task]);
  expect(changed.map(([task]) => task).sort()).toEqual(affected.toSorted());
});

test("every script is programs joined by &&, which Windows' shell runs too", () => {
  const scripts = [".", ...workspaces()].flatMap((folder) =>
    Object.values(readJson(`${folder}/package.json`).scripts ?? {}),
  );

  for (const command of scripts.flatMap((script) => script.split(" && "))) {
    expect(command).toMatch(/^(node|tsx|tsc|biome|vitest)( [\w./-]+)*$/);
  }
});

test("every test file is in a project, and only the features are in two", () => {
  const vitest = join(root, "node_modules/vitest/vitest.mjs");
  const output = (program, ...args) =>
    spawnSync(program, args, { cwd: root, encoding: "utf8" }).stdout;
  const listed = JSON.parse(output(process.execPath, vitest, "list", "--filesOnly", "--json"));
  const files = ["packages", "services", "scripts", "test-e2e"]
    .flatMap((top) =>
      readdirSync(join(root, top), { recursive: true }).map((path) => join(top, path)),
    )
    .filter((path) => /\.test\.\w+$/.test(path) && !path.includes("node_modules"));

  const features = files.filter((path) => path.startsWith("test-e2e/features/"));
  expect(listed.map(({ file }) => relative(root, file)).sort()).toEqual(
    [...files, ...features].sort(),
  );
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
