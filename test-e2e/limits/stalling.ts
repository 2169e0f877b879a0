import { request } from "node:http";

/** Announces an upload, and sends only what the caller goes on to write. */
export function stalledUpload(
  { url, token }: { url: string; token: string },
  bytes: number,
  path = "/api/v1/imports/zip",
) {
  const headers = { authorization: `Bearer ${token}`, "content-length": bytes };
  const upload = request(url + path, { method: "POST", headers, agent: false });
  upload.on("error", () => {}).flushHeaders();
  const status = new Promise<number>((resolve) =>
    upload.on("response", (reply) => resolve(reply.resume().statusCode)),
  );
  return { upload, status };
}
