import { resolve } from "node:path";
import { Problem } from "@skillplane/contracts";
import {
  describeStatus,
  EncoderProblem,
  encoderSettings,
  MODEL_FILES,
  MODEL_ID,
  pullModel,
} from "@skillplane/encoder";
import type { Command } from "commander";
import { print } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { excludeOption, prefixOption } from "../transfer/tree-options.ts";

export function addEncoder(program: Command): void {
  const encoder = program
    .command("encoder")
    .description("manage the model that gives selection meaning");

  // Only `hook --dir` runs this, in the background.
  encoder
    .command("fill", { hidden: true })
    .argument("<path...>")
    .addOption(prefixOption())
    .addOption(excludeOption())
    .action(async (paths, tree) => (await import("./fill.ts")).fillCache(paths, tree));

  encoder
    .command("pull")
    .description("download the model's files now, and check their digests")
    .option("--out <dir>", "where to put them (default: SKILLPLANE_ENCODER, or the user's cache)")
    .action(async ({ out }) => {
      const { folder: usual, hub } = encoderSettings(process.env);
      const folder = out === undefined ? usual : resolve(out);
      const downloaded = await withProgress((show) =>
        pullModel({
          folder,
          hub,
          onProgress: (bytes, totalBytes) =>
            show(describeStatus({ state: "fetching", bytes, totalBytes })),
        }),
      ).catch(explain);

      print({ model: MODEL_ID, folder, files: MODEL_FILES, downloaded }, () => {
        const outcome = `The model is ${downloaded.length > 0 ? "now" : "already"} in ${folder}.`;
        return out === undefined ? outcome : `${outcome} Set SKILLPLANE_ENCODER to that folder.`;
      });
    });
}

/** The usual advice, to run this very command, would not help. */
function explain(error: unknown): never {
  if (!(error instanceof EncoderProblem)) throw error;
  throw new Problem(
    "unavailable",
    `Could not pull the model: ${error.detail}. HF_ENDPOINT names a mirror, and HTTPS_PROXY a ` +
      "proxy. Or pull with --out on another machine, and set SKILLPLANE_ENCODER to a copy.",
  );
}
