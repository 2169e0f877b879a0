import { join } from "node:path";
import type { Client, SkillInfo } from "@skillplane/client";
import { isProblem, Problem } from "@skillplane/contracts";
import { digestOf, entryOf, fromWire, writeFolder } from "@skillplane/skill-format";
import {
  type Contents,
  claudeLink,
  contentsOf,
  isLinkTaken,
  makeLink,
  skillFolder,
} from "./folders.ts";
import { LOCK_FILE, type LockedSkill, readLock, writeLock } from "./lock-file.ts";

interface InstallOptions {
  root: string;
  frozen?: boolean;
  force?: boolean;
}

interface Installed {
  name: string;
  ref: string;
  digest: string;
  path: string;
  status: "installed" | "updated" | "unchanged";
}

interface Step {
  requested: string;
  skill: SkillInfo;
  status: Installed["status"];
}

/** Checks every reference and every folder first, and writes nothing if one is refused. */
export async function install(
  client: Client,
  refs: string[],
  options: InstallOptions,
): Promise<{ skills: Installed[]; lockFile: string }> {
  const lockFile = join(options.root, LOCK_FILE);
  const lock = await readLock(lockFile);
  const locked = [...lock].map(([name, { requested, digest }]) =>
    options.frozen ? `${name}@${digest}` : requested,
  );
  const wanted = refs.length > 0 ? refs : locked;
  if (wanted.length === 0) {
    const detail = `${lockFile} is absent or holds no skills. Name the skills to install.`;
    throw new Problem("invalid_input", detail);
  }

  const skills: Installed[] = [];
  for (const step of await planAll(client, wanted, lock, options)) {
    skills.push(await write(client, step, options.root));
    const { name, version } = step.skill;
    const digest = `sha256:${version.digest}`;
    lock.set(name, { requested: step.requested, semver: version.semver, digest });
  }
  if (!options.frozen) await writeLock(lockFile, lock);
  return { skills, lockFile };
}

async function planAll(
  client: Client,
  wanted: string[],
  lock: ReadonlyMap<string, LockedSkill>,
  { root, frozen, force }: InstallOptions,
): Promise<Step[]> {
  const steps = new Map<string, Step>();

  /** Files that the registry holds are safe to replace, as after a pull that moved the lock. */
  async function isEdited(name: string, contents: Contents): Promise<boolean> {
    if (typeof contents === "string") return contents === "other files";
    const digest = `sha256:${contents.digest}`;
    if (lock.get(name)?.digest === digest) return false;
    return client.getSkill({ ref: `${name}@${digest}` }).then(
      () => false,
      (error: unknown) => isProblem(error, "not_found") || Promise.reject(error),
    );
  }

  async function plan(requested: string): Promise<void> {
    const skill = await client.getSkill({ ref: requested, released: true });
    const { name, ref, version } = skill;
    // A lock file is reproduced whatever has become of its skills since.
    if (skill.status === "archived" && !frozen) {
      throw refusal(`"${name}" is archived. Restore it, or leave it out.`);
    }
    const other = steps.get(name)?.skill.ref ?? ref;
    if (other !== ref) throw refusal(`${other} and ${ref} cannot both be installed.`);

    const [folder, link] = [skillFolder(root, name), claudeLink(root, name)];
    const contents = await contentsOf(folder);
    if (!force && (await isEdited(name, contents))) {
      throw refusal(`${folder} has local edits. Import them, or overwrite them with --force.`);
    }
    if (!force && (await isLinkTaken(link, folder))) {
      throw refusal(`${link} is in the way. Move it, or overwrite it with --force.`);
    }
    steps.set(name, { requested, skill, status: statusOf(contents, version.digest) });
  }

  const refusals: string[] = [];
  for (const requested of wanted) {
    await plan(requested).catch((error: unknown) => {
      if (!isProblem(error, "not_found", "invalid_input")) throw error;
      refusals.push(error.message);
    });
  }
  if (refusals.length > 0) throw refusal(["Nothing was installed.", ...refusals].join("\n"));
  return [...steps.values()];
}

function statusOf(contents: Contents, digest: string): Installed["status"] {
  if (contents === "nothing") return "installed";
  return contents !== "other files" && contents.digest === digest ? "unchanged" : "updated";
}

async function write(client: Client, { skill, status }: Step, root: string): Promise<Installed> {
  const { name, ref, version } = skill;
  const path = skillFolder(root, name);
  if (status !== "unchanged") {
    const files = (await client.exportSkill({ ref })).files.map(fromWire);
    if (digestOf(files.map(entryOf)) !== version.digest) {
      throw new Problem("unsafe_package", `The files sent for ${ref} do not match its digest.`);
    }
    await writeFolder(path, files, { overwrite: true });
  }
  await makeLink(claudeLink(root, name), path);
  return { name, ref, digest: version.digest, path, status };
}

function refusal(detail: string): Problem {
  return new Problem("invalid_input", detail);
}
