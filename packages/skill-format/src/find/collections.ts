// Which `SKILL.md` files are skills of their own. Folders and ZIPs share these rules.

/** Folders of a skill's own material. A `SKILL.md` in one is a sample, a template or a chapter. */
const RESOURCE_FOLDER =
  /^(assets?|examples?|references?|resources?|samples?|scripts?|templates?)$/i;
const FIXTURE_FOLDER = /^_*(tests?[-_]?)?fixtures?_*$|^test[-_]?data$|^__(tests|mocks)__$/i;
const TEST_FOLDER = /^(tests?|evals?)$/i;
/** What only the top of a repository or of a plugin has. */
const PROJECT_MARKER = /^\.(git|gitignore|gitattributes|github|(claude|codex|cursor)-plugin)$/;

/** Whether the `SKILL.md` in the folder at `path`, within a skill, could be a skill of its own. */
export function mayBeMember(path: string): boolean {
  const [first = ""] = path.split("/", 1);
  return ![RESOURCE_FOLDER, FIXTURE_FOLDER, TEST_FOLDER].some((kind) => kind.test(first));
}

/**
 * Whether a folder with a `SKILL.md` is also a collection, whose members are skills of their own.
 * Otherwise they are its files. `names` are the folder's entries, and `members` are the paths of
 * the outermost folders below it that `mayBeMember`.
 */
export function isCollection(names: readonly string[], members: readonly string[]): boolean {
  if (members.length === 0) return false;
  return (
    names.some((name) => PROJECT_MARKER.test(name)) ||
    members.some((path) => /(^|\/)skills\//i.test(path))
  );
}

/** `path` leads to the skill from the folder that the user named, which is called `top`. */
export function isFixture(top: string, path: string): boolean {
  const above = path.split("/").slice(0, -1);
  return above.some(
    (name, depth) =>
      FIXTURE_FOLDER.test(name) ||
      (TEST_FOLDER.test(name) && !isCatalogue([top, ...above.slice(0, depth)])),
  );
}

/** Whether the last of these folders holds categories or plugins, so `tests` in it is only a topic. */
function isCatalogue(folders: readonly string[]): boolean {
  const names = folders.map((name) => name.toLowerCase());
  return names.includes("skills") || names.at(-1) === "plugins";
}
