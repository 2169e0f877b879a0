import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { constants, mkdir, open, readdir, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

type Release = () => Promise<void>;

/** The flags that make `open` lock a file, where there are any. Node has no names for them. */
const exclusiveOpenFlags: Partial<Record<NodeJS.Platform, number>> = {
  darwin: 0x20 | constants.O_NONBLOCK, // O_EXLOCK
  win32: 0x1000_0000, // UV_FS_O_EXLOCK
};

const ATTEMPTS = 4;

/**
 * Keeps other processes out of the folder, since two would corrupt the database. The operating
 * system frees the lock however its holder ends, so there is never a stale one to clear by hand.
 */
export async function lockFolder(dataDir: string): Promise<Release> {
  const locks = join(dataDir, "lock");
  await mkdir(locks, { recursive: true, mode: 0o700 });
  const flags = exclusiveOpenFlags[process.platform];

  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const release = await (flags ? lockByFile(locks, flags) : lockBySocket(locks));
    if (release) return release;
    // Two that start at the same moment may each give way to the other.
    await sleep(randomInt(10, 100));
  }
  throw new Error(
    `Another Skillplane process is using the data folder ${dataDir}. ` +
      "Stop it, or choose another folder with --data.",
  );
}

async function lockByFile(locks: string, flags: number): Promise<Release | undefined> {
  try {
    const file = await open(join(locks, "holder"), constants.O_CREAT | constants.O_RDWR | flags);
    return () => file.close();
  } catch (error) {
    if (hasCode(error, "EAGAIN", "EBUSY")) return undefined;
    throw error;
  }
}

/**
 * Listens on a socket of its own in the folder, and holds the lock if no other socket there
 * answers. Unlike a process id, that also works between containers that share a volume.
 */
async function lockBySocket(locks: string): Promise<Release | undefined> {
  const folder = await open(locks, "r");
  // A socket's path may take only 107 bytes, which the folder's real path could exceed.
  const pathOf = (name: string): string => `/proc/self/fd/${folder.fd}/${name}`;
  const ownName = randomBytes(8).toString("hex");
  const server = createServer((visitor) => visitor.destroy()).unref();

  async function release(): Promise<void> {
    await new Promise((resolve) => server.close(resolve));
    await folder.close();
  }

  try {
    await once(server.listen(pathOf(ownName)), "listening");
    const others = (await readdir(locks)).filter((name) => name !== ownName).map(pathOf);
    const answers = await Promise.all(others.map(isListening));
    if (!answers.includes(true)) {
      await Promise.all(others.map((path) => rm(path, { force: true })));
      return release;
    }
  } catch (cause) {
    await release();
    throw new Error(`Cannot lock ${locks}. Keep the data folder on a local disk.`, { cause });
  }
  await release();
  return undefined;
}

async function isListening(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, "connect");
    return true;
  } catch (error) {
    // Any other failure, such as a full backlog, may hide a live holder.
    return !hasCode(error, "ECONNREFUSED", "ENOENT");
  } finally {
    socket.destroy();
  }
}

function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException).code ?? "");
}
