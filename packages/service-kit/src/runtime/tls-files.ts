import { readFileSync } from "node:fs";
import { z } from "zod";

/** A variable that names a file. Its value here is the file's content. */
export const fileContent = z.string().transform((path, context) => {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    context.addIssue(
      `must name a file that can be read (${(error as NodeJS.ErrnoException).code})`,
    );
    return z.NEVER;
  }
});

const SECURE_SCHEMES = { NATS: "tls://", REDIS: "rediss://" };

type Server = keyof typeof SECURE_SCHEMES;
type Variables = {
  [Name in `${Server}_${"URL" | "CA_FILE" | "CERT_FILE" | "KEY_FILE"}`]?: string | undefined;
};

/** PEM text, under the names that `tls.connect` takes. */
interface TlsFiles {
  ca: string | undefined;
  cert: string | undefined;
  key: string | undefined;
}

/** Undefined when no file is set. A secure URL then trusts Node's own certificate authorities. */
export function tlsFiles(given: Variables, server: Server): TlsFiles | undefined {
  const files = {
    ca: given[`${server}_CA_FILE`],
    cert: given[`${server}_CERT_FILE`],
    key: given[`${server}_KEY_FILE`],
  };
  return Object.values(files).some((file) => file !== undefined) ? files : undefined;
}

export function checkTlsFiles(given: Variables, context: z.RefinementCtx): void {
  const refuse = (name: keyof Variables, message: string): void =>
    context.addIssue({ code: "custom", path: [name], message });

  for (const [server, scheme] of Object.entries(SECURE_SCHEMES) as [Server, string][]) {
    const files = tlsFiles(given, server);
    if (!files) continue;
    if (!given[`${server}_URL`]?.startsWith(scheme)) {
      refuse(`${server}_URL`, `must start with ${scheme}, since a TLS file is set`);
    }
    if (!files.cert !== !files.key) {
      refuse(`${server}_KEY_FILE`, `must be set together with ${server}_CERT_FILE`);
    }
  }
}
