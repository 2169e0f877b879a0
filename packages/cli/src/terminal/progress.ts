import { remark } from "./output.ts";

const LOG_EVERY_MS = 2000;
const CLEAR_LINE = "\r\x1b[K";

/** Shows progress on stderr: one changing line on a terminal, a line now and then in a log. */
export async function withProgress<T>(
  work: (show: (status: string) => void) => Promise<T>,
): Promise<T> {
  const { stderr } = process;
  let lastLogged = Date.now();
  try {
    return await work((status) => {
      if (stderr.isTTY) {
        stderr.write(CLEAR_LINE + status);
      } else if (Date.now() - lastLogged >= LOG_EVERY_MS) {
        lastLogged = Date.now();
        remark(status);
      }
    });
  } finally {
    if (stderr.isTTY) stderr.write(CLEAR_LINE);
  }
}
