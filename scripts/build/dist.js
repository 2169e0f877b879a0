// Builds the SDK's package, and all of dist but ONNX Runtime. That is large and seldom changes, so
// Turbo caches it as a task of its own.
import { cpSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { dist, root } from "../checkout/root.js";
import { bundle } from "./bundle.js";
import { buildClient } from "./client.js";
import { buildConsole } from "./console.js";
import { writeNotices } from "./notices.js";

const clientDist = join(root, "packages/client/dist");

mkdirSync(dist, { recursive: true });
const outdated = readdirSync(dist).filter((name) => name !== "onnxruntime");
for (const name of outdated) rmSync(join(dist, name), { recursive: true });
rmSync(clientDist, { recursive: true, force: true });

const bundled = await Promise.all([
  bundle(dist),
  buildConsole(join(dist, "console")),
  buildClient(clientDist),
]);
// `skillplane/client` is a copy of the SDK's own package.
cpSync(clientDist, dist, { recursive: true });
writeNotices(bundled.flat(), dist);
cpSync(join(root, "services/registry/src/built-in/skills"), join(dist, "skills"), {
  recursive: true,
});
cpSync(
  join(root, "packages/cli/src/examples/write-skill-examples"),
  join(dist, "write-skill-examples"),
  { recursive: true },
);
cpSync(join(root, "packages/encoder/src/model/encoder.onnx"), join(dist, "encoder.onnx"));
