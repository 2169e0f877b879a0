// ONNX Runtime travels inside dist, not as a dependency. As one, its install script would download
// CUDA libraries on Linux, and nothing in this package could tell a user's npm not to run it.
import { constants, cpSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { dist, root } from "../checkout/root.js";

/** The binding and the library that it links to. The rest serve GPUs, or are second copies. */
const NEEDED =
  /^(onnxruntime_binding\.node|onnxruntime\.dll|libonnxruntime\.(so\.1|1\.dylib)|[^.]+)$/;

const folder = join(dist, "onnxruntime");
rmSync(folder, { recursive: true, force: true });

// Every platform's binaries, since a package is packed on one and installed on others.
cpSync(join(root, "node_modules/onnxruntime-node/bin/napi-v6"), folder, {
  recursive: true,
  mode: constants.COPYFILE_FICLONE,
  filter: (path) => NEEDED.test(basename(path)),
});
// Its npm package leaves these out. They are from its Python wheel of the same version.
cpSync(join(root, "scripts/build/onnx-runtime-licences"), folder, { recursive: true });
