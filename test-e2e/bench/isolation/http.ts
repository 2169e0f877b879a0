import { Agent, request } from "node:http";

export interface Sender {
  url: string;
  token: string;
}

const agent = new Agent({ keepAlive: true });

/** Resolves to the status. The reply is dropped as it comes, so that it costs this process little. */
export function send(
  { url, token }: Sender,
  route: string,
  body?: string | Uint8Array,
  headers: Record<string, string> = {},
): Promise<number> {
  const [method, path] = route.split(" ");
  const root = path === "/mcp" ? "" : "/api/v1";
  return new Promise((resolve, reject) => {
    const options = { method, agent, headers: { authorization: `Bearer ${token}`, ...headers } };
    request(`${url}${root}${path}`, options, (reply) =>
      reply.resume().on("end", () => resolve(reply.statusCode)),
    )
      .on("error", reject)
      .end(body);
  });
}
