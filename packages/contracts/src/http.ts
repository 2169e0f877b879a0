import type { Operation } from "./operation.ts";

export const API_ROOT = "/api/v1";

/** The input fields that an operation's path holds. */
export function pathFields({ http }: Operation): string[] {
  return [...http.path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => name);
}

/** Otherwise the input that is not in the path goes in the query. */
export function sendsJsonBody({ http }: Operation): boolean {
  return http.method !== "GET" && http.method !== "DELETE";
}
