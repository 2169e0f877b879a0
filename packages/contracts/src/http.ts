import type { Operation } from "./operation.ts";

export const API_ROOT = "/api/v1";

/** The input fields that an operation's path holds. */
export function pathFields({ http }: Operation): string[] {
  return [...http.path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => name);
}

/** If false, the input fields that are not in the path go in the query string. */
export function sendsJsonBody({ http }: Operation): boolean {
  return http.method !== "GET" && http.method !== "DELETE";
}

/** Decodes a link as a person wrote it. One with a `%` that starts no escape stays as it is. */
export function decodeTypedPath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
