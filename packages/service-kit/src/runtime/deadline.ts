import { Problem } from "@skillplane/contracts";

/** How long a read waits for a service to catch up with the log. */
export const CATCH_UP_MS = 2000;

/** Stops waiting for the work after a while, with the problem `timeout`. The work goes on. */
export async function within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<never>((_, reject) => {
    const expire = (): void =>
      reject(new Problem("timeout", `The database did not answer within ${milliseconds} ms.`));
    timer = setTimeout(expire, milliseconds);
  });
  try {
    return await Promise.race([work, expiry]);
  } finally {
    clearTimeout(timer);
  }
}
