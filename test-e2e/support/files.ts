import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished, type TestContext } from "vitest";

/** A path among the real inputs beside the checkout. Skips the test where they are absent. */
export function shared(skip: TestContext["skip"], path: string) {
  const full = fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));
  skip(!existsSync(full), `../shared/${path} is absent`);
  return full;
}

/** A temporary folder with these files, removed after the test. */
export function folder(files: Record<string, string | Uint8Array> = {}) {
  const root = mkdtempSync(join(tmpdir(), "skillplane-e2e-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), data);
  }
  return root;
}

/** Every file under a folder with its bytes and exec bit, to compare with another. */
export function contentsOf(root: string) {
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(root, path)).isFile())
    .sort()
    .map((path) => ({
      path,
      data: readFileSync(join(root, path)).toString("base64"),
      executable: (statSync(join(root, path)).mode & 0o100) !== 0,
    }));
}

export const skillMd = (name: string, description = `Does ${name}.`, more = "", body = "Steps.") =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\n\n${body}\n`;
