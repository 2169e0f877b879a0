import { spawn } from "node:child_process";
import { once } from "node:events";

const script = `
  while read -r line; do pid=$line; done
  if [ -n "$pid" ]; then kill -s "$1" "$pid"; sleep 1; fi
  rm -rf "$2"
`;

export interface Reaper {
  /** Names the process to end, or none. */
  watch(pid: number | undefined): void;
  reap(): Promise<void>;
}

/**
 * Ends a server and removes its folder once this process is gone, however it went: the shell
 * acts when its input closes, which even SIGKILL cannot prevent.
 */
export function startReaper(signal: NodeJS.Signals, folder: string): Reaper {
  const shell = spawn("/bin/sh", ["-c", script, "reaper", signal.replace("SIG", ""), folder], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  const exited = once(shell, "exit");
  return {
    watch(pid): void {
      shell.stdin.write(`${pid ?? ""}\n`);
    },
    async reap(): Promise<void> {
      shell.stdin.end();
      await exited;
    },
  };
}
