import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { conflictStrategy, type ImportOptions } from "@skillplane/contracts";
import { fromWire, writeFolder, writeZip } from "@skillplane/skill-format";
import { type Command, Option } from "commander";
import { connect } from "../connection/connect.ts";
import { count, print } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { describeImport } from "./import-report.ts";
import { importPaths } from "./importer.ts";

export function addImport(program: Command): void {
  program
    .command("import")
    .description("import a skill folder, a tree of them, a SKILL.md or a ZIP")
    .argument("<path...>")
    .addOption(
      new Option("--on-conflict <strategy>", "when a name holds other content")
        .choices(conflictStrategy.options)
        .default("reject"),
    )
    .option("--rename-to <name>", "import the one skill under this name")
    .option("--allow-reserved", "allow names that start with claude or anthropic (admins)")
    .action(async (paths: string[], options: ImportOptions, command: Command) => {
      const client = await connect();
      const skills = await withProgress((show) =>
        importPaths(client, paths, options, (done) => show(`Importing: ${count(done, "skill")}`)),
      );
      print(command, { skills }, () => describeImport(skills));
      if (skills.some(({ status }) => status === "refused")) process.exitCode = 1;
    });
}

export function addExport(program: Command): void {
  program
    .command("export")
    .description("write a version's files to DIR/<name>, or to a ZIP")
    .argument("<ref>")
    .requiredOption("--out <dir or file.zip>", "where to write")
    .option("--overwrite", "replace a folder that holds other files")
    .action(async (ref: string, options: { out: string; overwrite?: boolean }, command) => {
      const skill = await (await connect()).exportSkill({ ref });
      const files = skill.files.map(fromWire);
      const isZip = /\.zip$/i.test(options.out);
      const path = isZip ? options.out : join(options.out, skill.name);
      if (isZip) {
        await mkdir(dirname(path), { recursive: true });
        await writeFile(path, writeZip(files, { folder: skill.name }));
      } else {
        await writeFolder(path, files, options);
      }
      const result = { name: skill.name, ref: skill.ref, path, files: files.length };
      print(
        command,
        result,
        () => `Wrote ${skill.ref} to ${path} (${count(files.length, "file")})`,
      );
    });
}
