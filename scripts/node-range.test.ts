import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { transformSync } from "esbuild";
import semver from "semver";
import { expect, onTestFinished, test } from "vitest";
import { readJson, root } from "./checkout/root.js";

const range = readJson("package.json").engines.node;
const check = join(root, "scripts/check-node.cjs");
const read = (path: string) => readFileSync(join(root, path), "utf8");

/** It asks for Node 22, and runs on 20, where CI tests the bus with it. */
const OVERSTATED = "node_modules/@nats-io/nuid";

/** A script that makes Node report another version, for `--require`. */
function posingAs(version: string) {
  const folder = mkdtempSync(join(tmpdir(), "skillplane-node-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const script = join(folder, "pose.cjs");
  writeFileSync(
    script,
    `Object.defineProperty(process.versions, "node", { value: "${version}" });`,
  );
  return { folder, env: { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(script)}` } };
}

test("the range is exactly what every dependency supports", () => {
  const demands = Object.entries(readJson("package-lock.json").packages)
    // An optional package is for one platform, and npm passes over one that does not fit.
    .filter(([folder, { optional }]) => folder !== "" && folder !== OVERSTATED && !optional)
    .flatMap(([, { engines }]) => engines?.node ?? []);
  const ranges = [...new Set(demands)].map((demand) => new semver.Range(demand));
  const versions = Array.from({ length: 40 * 40 }, (_, n) => `${Math.floor(n / 40)}.${n % 40}.0`);

  const misjudged = versions.filter(
    (version) => semver.satisfies(version, range) !== ranges.every((each) => each.test(version)),
  );

  expect(misjudged).toEqual([]);
  expect(range).toMatch(/^(\^\d+\.\d+\.0 \|\| )*>=\d+\.\d+\.0$/);
});

test.each(["README.md", "CONTRIBUTING.md", ".ci/run"])("%s states the range", (path) => {
  const least = range.match(/\d+\.\d+/g).map((version) => `${version.replace(/\.0$/, "")}+`);

  expect(read(path)).toContain(`${least.slice(0, -1).join(", ")} or ${least.at(-1)}`);
});

test.each(["18.20.8", "20.18.3", "20.19.0", "21.7.3", "22.11.0", "22.12.0", "23.11.1", "26.0.0"])(
  "the check judges Node %s as npm does",
  (version) => {
    const { status } = spawnSync(process.execPath, [check], { env: posingAs(version).env });

    expect(status).toBe(semver.satisfies(version, range) ? 0 : 1);
  },
);

test("the check has no syntax that is newer than ES5", () => {
  const asTarget = (target: string) => transformSync(readFileSync(check), { target }).code;

  expect(asTarget("es5")).toBe(asTarget("esnext"));
});

test.each(["start", "test", "preinstall", "prepare", "build"])(
  "on an old Node, the %s script says so and installs nothing",
  (name) => {
    const { folder, env } = posingAs("20.15.0");
    for (const path of ["package.json", "package-lock.json", "scripts"]) {
      cpSync(join(root, path), join(folder, path), { recursive: true });
    }

    const script = readJson("package.json").scripts[name];
    const { status, stderr } = spawnSync(script, {
      shell: true,
      cwd: folder,
      env,
      encoding: "utf8",
    });

    expect(status).toBe(1);
    expect(stderr).toContain(`Skillplane needs Node ${range}, and this is 20.15.0.`);
    expect(readdirSync(folder)).not.toContain("node_modules");
  },
);
