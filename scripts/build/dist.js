import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { dist, root } from "../checkout/root.js";
import { bundle } from "./bundle.js";
import { buildConsole } from "./console.js";
import { writeDeclarations } from "./declarations.js";
import { licenceNotices } from "./notices.js";
import { copyOnnxRuntime } from "./onnx-runtime.js";

const builtInSkills = "services/registry/src/built-in/skills";
const encoderGraph = "packages/encoder/src/model/encoder.onnx";

/**
 * Works in a temporary folder, so that a failed build leaves dist as it was.
 * @returns {Promise<void>}
 */
export async function buildDist() {
  const scratch = mkdtempSync(join(tmpdir(), "skillplane-build-"));
  const draft = join(scratch, "dist");
  try {
    const parts = await Promise.all([bundle(draft), buildConsole(join(draft, "console"))]);
    writeFileSync(join(draft, "THIRD-PARTY-NOTICES.txt"), licenceNotices(parts.flat()));
    writeDeclarations("packages/client/src/index.ts", scratch, join(draft, "types"));
    cpSync(join(root, builtInSkills), join(draft, "skills"), { recursive: true });
    cpSync(join(root, encoderGraph), join(draft, "encoder.onnx"));
    rmSync(dist, { recursive: true, force: true });
    cpSync(draft, dist, { recursive: true });
    // Not through the draft, since they are large.
    copyOnnxRuntime(dist);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
