import { getSystemErrorMap } from "node:util";

/** The system's words for a failed call, such as "permission denied". Rethrows any other error. */
export function systemReason(error: unknown): string {
  const { errno } = error as NodeJS.ErrnoException;
  const reason = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  if (reason === undefined) throw error;
  return reason;
}

/** For `catch`: a path that leads nowhere gives undefined. */
export function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (!["ENOENT", "ENOTDIR", "ELOOP"].includes(error.code ?? "")) throw error;
  return undefined;
}
