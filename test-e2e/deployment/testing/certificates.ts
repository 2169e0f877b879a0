import { execFileSync } from "node:child_process";
import { chmodSync, chownSync } from "node:fs";
import { join } from "node:path";

const NOBODY = 65534;
const NEW_KEY = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1".split(
  " ",
);

/** An authority, a server and a client that it vouches for, and an authority that is a stranger. */
export function makeCertificates(folder: string) {
  function make(name: string, ...flags: string[]) {
    const [cert, key] = [join(folder, `${name}.pem`), join(folder, `${name}.key`)];
    const args = [...NEW_KEY, "-subj", `/CN=${name}`, "-out", cert, "-keyout", key, ...flags];
    execFileSync("openssl", args, { stdio: "pipe" });
    return { cert, key };
  }

  const authority = make("authority");
  const signed = [
    "-CA",
    authority.cert,
    "-CAkey",
    authority.key,
    "-addext",
    "basicConstraints=CA:FALSE",
  ];
  const server = make("server", ...signed, "-addext", "subjectAltName=DNS:localhost");
  // Under root, PostgreSQL runs as nobody, and it takes only a key of its own.
  chmodSync(folder, 0o755);
  if (process.getuid?.() === 0) chownSync(server.key, NOBODY, NOBODY);
  return {
    ca: authority.cert,
    server,
    client: make("client", ...signed),
    strangeCa: make("stranger").cert,
  };
}
