import { existsSync } from "node:fs";

const GITHUB = "https://github.com";
const OWNER_AND_REPO = /^([a-z\d][a-z\d_-]*\/(?!\.+(?:[/#]|$))[\w.-]+)(?:\/([^#]*)|(#.*))?$/is;
const PUBLIC_HOST = /^(www\.)?(github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)\//i;
/** Always taken for a local path, even if it does not exist, and never for `owner/repo`. */
const USUAL_PATH = /^(skills|plugins)\/|^[^/]+\/[^/#]+\.(zip|skill|md)$/i;

/**
 * The URL that `owner/repo`, `owner/repo/folder` or `github.com/owner/repo` stands for. If the
 * first segment exists locally it is a path, so a typo in `team/pdf` fetches no stranger's skills.
 */
export function expandShorthand(written: string): string | undefined {
  const [first = ""] = written.split("/", 1);
  if (existsSync(first) || USUAL_PATH.test(written)) return undefined;
  if (PUBLIC_HOST.test(written)) return `https://${written}`;
  const [, repository, folder, fragment = ""] = OWNER_AND_REPO.exec(written) ?? [];
  return repository && `${GITHUB}/${repository}${folder ? `#:${folder}` : fragment}`;
}
