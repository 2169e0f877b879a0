// A Python environment can have any name, so it is known by what it holds.

import { byFolder, type FolderOf, namesIn } from "./by-folder.ts";
import { isSkillMd } from "./skill-file.ts";

const VENV_MARKER = "pyvenv.cfg";
const CONDA_MARKER = "conda-meta";
/** A sample `pyvenv.cfg` in a skill's references has none of these beside it. */
const VENV_FOLDERS = ["bin", "lib", "lib64", "Lib", "Scripts"];

/** Whether the folder with these entries is a virtual environment or a Conda environment. */
export function isEnvironment(names: readonly string[]): boolean {
  const isVenv = names.includes(VENV_MARKER) && VENV_FOLDERS.some((name) => names.includes(name));
  // `python -m venv .` in a skill's folder does not make it any less a skill.
  return (isVenv || names.includes(CONDA_MARKER)) && !names.some(isSkillMd);
}

/** The environments among a list of files. The top is never one, since the user chose it. */
export function environmentsIn<File extends { path: string }>(
  files: readonly File[],
): FolderOf<File>[] {
  const marked = files.flatMap(({ path }) => {
    const names = path.split("/");
    const depth = names.findIndex((name) => name === VENV_MARKER || name === CONDA_MARKER);
    return depth > 0 ? `${names.slice(0, depth).join("/")}/` : [];
  });
  return byFolder(files, marked).filter((folder) => isEnvironment(namesIn(folder)));
}

export function withoutEnvironments<File extends { path: string }>(files: readonly File[]): File[] {
  const inside = new Set(environmentsIn(files).flatMap((folder) => folder.files));
  return files.filter((file) => !inside.has(file));
}
