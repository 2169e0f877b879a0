// ONNX Runtime travels inside dist, not as a dependency. As one, its install script would download
// CUDA libraries on Linux, and nothing in this package could tell a user's npm not to run it.
import { constants, cpSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { root } from "../checkout/root.js";

const binaries = join(root, "node_modules/onnxruntime-node/bin/napi-v6");

/** The binding and the library that it links to. The rest serve GPUs, or are second copies. */
const NEEDED =
  /^(onnxruntime_binding\.node|onnxruntime\.dll|libonnxruntime\.(so\.1|1\.dylib)|[^.]+)$/;

/**
 * Copies every platform's binaries, since a package is packed on one and installed on others.
 * @param {string} folder
 * @returns {void}
 */
export function copyOnnxRuntime(folder) {
  cpSync(binaries, join(folder, "onnxruntime"), {
    recursive: true,
    mode: constants.COPYFILE_FICLONE,
    filter: (path) => NEEDED.test(basename(path)),
  });
  // Its npm package leaves these out. They are from its Python wheel of the same version.
  cpSync(join(root, "scripts/build/onnx-runtime-licences"), join(folder, "onnxruntime"), {
    recursive: true,
  });
}

/**
 * Has the bundled JavaScript load the copied binding.
 * @type {import("esbuild").Plugin}
 */
export const relocateBinding = {
  name: "relocate-onnxruntime-binding",
  setup(build) {
    build.onLoad({ filter: /onnxruntime-node[\\/]dist[\\/]binding\.js$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      // Through a function, or esbuild would take the path for a pattern of files to bundle.
      const contents = source.replace(
        /require\(`\.\.\/bin\/napi-v6\/(.+?)`\)/,
        "require(String(`./onnxruntime/$1`))",
      );
      if (contents === source) throw new Error(`${path} no longer loads its binding as expected.`);
      return { contents };
    });
  },
};
