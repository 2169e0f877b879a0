import { join } from "node:path";
import type { Client, SkillInfo } from "@skillplane/client";
import { isProblem, Problem } from "@skillplane/contracts";
import { digestOf, updateFolder } from "@skillplane/skill-format";
import { describeGated } from "../terminal/gated.ts";
import { remark, warn } from "../terminal/output.ts";
import { claudeLink, isLinkTaken, makeLink, setAside, skillFolder } from "./folders.ts";
import { type Inspection, inspect } from "./inspect.ts";
import { entriesToInstall, filesToInstall } from "./installed-files.ts";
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
  status: Inspection["status"];
}

interface InstallPlan {
  requested: string;
  skill: SkillInfo;
  /** That of the files as they are installed. */
  installedDigest: string;
  status: Inspection["status"];
  obsolete: string[];
  /** What `--force` moves aside. */
  inTheWay: string[];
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
  for (const plan of await planAll(client, wanted, lock, options)) {
    skills.push(await write(client, plan, options.root));
    const { name, ref, version } = plan.skill;
    if (version.whyGated) warn(describeGated([{ ...version, ref }]));
    const digest = `sha256:${version.digest}`;
    const installedDigest = plan.installedDigest === digest ? undefined : plan.installedDigest;
    lock.set(name, { requested: plan.requested, semver: version.semver, digest, installedDigest });
  }
  if (!options.frozen) await writeLock(lockFile, lock);
  return { skills, lockFile };
}

async function planAll(
  client: Client,
  wanted: string[],
  lock: ReadonlyMap<string, LockedSkill>,
  { root, frozen, force }: InstallOptions,
): Promise<InstallPlan[]> {
  const plans = new Map<string, InstallPlan>();

  async function plan(requested: string): Promise<void> {
    const skill = await client.getSkill({ ref: requested, released: true });
    const { name, ref } = skill;
    // A lock file is reproduced whatever has become of its skills since.
    if (skill.status === "archived" && !frozen) {
      throw refusal(`"${name}" is archived. Restore it, or leave it out.`);
    }
    const other = plans.get(name)?.skill.ref ?? ref;
    if (other !== ref) throw refusal(`${other} and ${ref} cannot both be installed.`);

    const [folder, link] = [skillFolder(root, name), claudeLink(root, name)];
    const files = await entriesToInstall(client, skill);
    const found = await inspect(client, folder, { ...skill, files }, lock.get(name));
    const edited = [...found.inTheWay, ...found.deleted];
    if (!force && edited.length > 0) {
      throw refusal(
        `${folder} has local edits: ${edited.join(", ")}. Import them, or replace them with --force.`,
      );
    }
    const inTheWay = found.inTheWay.map((path) => join(folder, path));
    if (await isLinkTaken(link, folder)) {
      if (!force) throw refusal(`${link} is in the way. Move it, or replace it with --force.`);
      inTheWay.push(link);
    }
    const { status, obsolete } = found;
    const installedDigest = `sha256:${digestOf(files)}`;
    plans.set(name, { requested, skill, installedDigest, status, obsolete, inTheWay });
  }

  const refusals: string[] = [];
  for (const requested of wanted) {
    await plan(requested).catch((error: unknown) => {
      if (!isProblem(error, "not_found", "invalid_input")) throw error;
      refusals.push(error.message);
    });
  }
  if (refusals.length > 0) throw refusal(["Nothing was installed.", ...refusals].join("\n"));
  return [...plans.values()];
}

async function write(client: Client, plan: InstallPlan, root: string): Promise<Installed> {
  const { skill, status, obsolete, inTheWay } = plan;
  const { name, ref, version } = skill;
  const path = skillFolder(root, name);
  const files = status === "unchanged" ? undefined : await filesToInstall(client, skill);
  if (inTheWay.length > 0)
    remark(`Moved your files of ${name} to ${await setAside(root, inTheWay)}`);
  if (files) await updateFolder(path, files, obsolete);
  await makeLink(claudeLink(root, name), path);
  return { name, ref, digest: version.digest, path, status };
}

function refusal(detail: string): Problem {
  return new Problem("invalid_input", detail);
}
