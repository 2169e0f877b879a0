import { type Client, createClient } from "@skillplane/client";
import { Problem } from "@skillplane/contracts";
import { DEFAULT_PORT, savedToken } from "./home.ts";

export const DEFAULT_URL = `http://127.0.0.1:${DEFAULT_PORT}`;
const LOOPBACK = new Set(["127.0.0.1", "localhost", "[::1]"]);

export function serverUrl(): string {
  return process.env.SKILLPLANE_URL || DEFAULT_URL;
}

/** A client for `SKILLPLANE_URL`. The saved owner token is only ever sent to this machine. */
export function connect(): Client {
  const url = serverUrl();
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new Problem("invalid_input", `SKILLPLANE_URL must be a URL such as ${DEFAULT_URL}.`);
  }

  const { hostname, port } = new URL(url);
  const isLocal = LOOPBACK.has(hostname);
  const given = process.env.SKILLPLANE_TOKEN?.trim();
  const token = given || (isLocal ? savedToken(Number(port || 80)) : undefined);
  if (token === undefined) {
    const start = isLocal ? "Start a server here with `skillplane serve`, or set" : "Set";
    throw new Problem("unauthenticated", `No token for ${url}. ${start} SKILLPLANE_TOKEN.`);
  }
  if (!/^[\x21-\x7e]+$/.test(token)) {
    throw new Problem("unauthenticated", "SKILLPLANE_TOKEN holds characters that no token has.");
  }
  return createClient({ url, token });
}
