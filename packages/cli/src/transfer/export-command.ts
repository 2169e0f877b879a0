import { join } from "node:path";
import type { Command } from "commander";
import { connect } from "../connection/connect.ts";
import { count, print } from "../terminal/output.ts";

export function addExport(program: Command): void {
  program
    .command("export <ref>")
    .description("write a version's files to DIR/<name>, or to a ZIP")
    .requiredOption("--out <dir or file.zip>", "where to write")
    .option("--overwrite", "replace other files that are there")
    .action(async (ref, options) => {
      const skill = await connect().exportSkill({ ref });
      const { fromWire, writeFolder } = await import("@skillplane/skill-format");
      const files = skill.files.map(fromWire);
      const isZip = /\.zip$/i.test(options.out);
      const path = isZip ? options.out : join(options.out, skill.name);
      if (isZip) {
        const { exportZip } = await import("./export-zip.ts");
        await exportZip(path, { name: skill.name, files }, options);
      } else {
        await writeFolder(path, files, options);
      }
      const result = { name: skill.name, ref: skill.ref, path, files: files.length };
      print(result, () => `Wrote ${skill.ref} to ${path} (${count(files.length, "file")})`);
    });
}
