import { homedir } from "node:os";
import { type Command, Option } from "commander";
import { connect } from "../connection/connect.ts";
import { paragraphs, print } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";

export function addInstall(program: Command): void {
  program
    .command("install")
    .description("write skills where Claude Code, Codex and Cursor look, and lock their digests")
    .argument("[ref...]", "without any, update the skills in the lock file")
    .option("--dir <path>", "the project", ".")
    .addOption(new Option("--global", "install in your home folder").conflicts("dir"))
    .option("--frozen", "install exactly what the lock file holds, and leave it as it is")
    .option("--force", "replace local edits, and keep them in .agents/replaced-*")
    .action(async (refs, options, command) => {
      if (options.frozen && refs.length > 0) {
        command.error("error: --frozen installs the lock file, and takes no references");
      }
      const client = connect();
      const { install } = await import("./install.ts");
      const root = options.global ? homedir() : options.dir;
      const { skills, lockFile } = await install(client, refs, { ...options, root });

      const rows = skills.map(({ status, ref, path }) => [status, ref, path]);
      print({ skills, lockFile }, () =>
        paragraphs(table(["STATUS", "SKILL", "FOLDER"], rows), `Locked in ${lockFile}`),
      );
    });
}
