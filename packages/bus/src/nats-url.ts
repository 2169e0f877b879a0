import type { ConnectionOptions } from "@nats-io/nats-core";
import { Problem } from "@skillplane/contracts";

/**
 * Reads `nats://user:password@host:4222`, `nats://token@host` or `tls://host`, or several of
 * them joined by commas. nats.js itself ignores the credentials and the scheme in a URL.
 */
export function parseNatsUrl(
  text: string,
): Omit<ConnectionOptions, "servers"> & { servers: string[] } {
  try {
    const urls = text.split(",").map((part) => parseOne(part.trim()));
    const signedIn = urls.find((url) => url.username);
    return {
      servers: urls.map((url) => url.host),
      ...(urls.some((url) => url.protocol === "tls:") && { tls: {} }),
      ...(signedIn && credentials(signedIn)),
    };
  } catch {
    // The text may hold a password, so the message leaves it out.
    throw new Problem(
      "invalid_input",
      "The NATS URL is not valid. Write it as nats://user:password@host:4222, " +
        "with special characters in the password percent-encoded.",
    );
  }
}

function parseOne(text: string): URL {
  const url = new URL(text.includes("://") ? text : `nats://${text}`);
  if (!url.host || !["nats:", "tls:"].includes(url.protocol)) throw new TypeError("Invalid URL");
  return url;
}

function credentials({
  username,
  password,
}: URL): Pick<ConnectionOptions, "user" | "pass" | "token"> {
  const user = decodeURIComponent(username);
  return password ? { user, pass: decodeURIComponent(password) } : { token: user };
}
