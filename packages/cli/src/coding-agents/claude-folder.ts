import { homedir } from "node:os";
import { join } from "node:path";

/** Claude Code's folder in a project or the home folder. `CLAUDE_CONFIG_DIR` moves the latter. */
export function claudeFolder(root: string): string {
  return (root === homedir() && process.env.CLAUDE_CONFIG_DIR) || join(root, ".claude");
}
