import { expect } from "vitest";
import { tea } from "./skills.ts";
import type { Tenant } from "./tenant.ts";

export const idOf = (prefix: string) => expect.stringMatching(`^${prefix}-[0-9a-f]{8}$`);
export const aTime = expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/);
export const refusal = (status: number, cause = "") => ({
  status,
  status_code: status,
  detail: expect.stringContaining(cause),
});

/** Plain HTTP calls to CALIBER's API. An answer is its JSON, with the HTTP status beside it. */
export function caliber({ url, token }: Pick<Tenant, "url" | "token">) {
  const raw = (method: string, path: string, body?: unknown) =>
    fetch(`${url}/ajax-api/2.0/mlflow/caliber${path}`, {
      method,
      headers: token ? { authorization: `Bearer ${token}` } : {},
      body: body instanceof FormData ? body : JSON.stringify(body),
    });
  const send = async (method: string, path: string, body?: unknown) => {
    const response = await raw(method, path, body);
    return { status: response.status, ...(await response.json()) };
  };
  const post = (path: string, body?: unknown) => send("POST", path, body);

  return {
    raw,
    send,
    post,
    get: (path: string) => send("GET", path),
    patch: (path: string, body: unknown) => send("PATCH", path, body),
    /** Creates a skill, and gives its id and its path. */
    create: async (fields: object = {}) => {
      const { data } = await post("/skills", { ...tea, owner: "ada", ...fields });
      return { id: data.skill_id, path: `/skills/${data.skill_id}` };
    },
  };
}
