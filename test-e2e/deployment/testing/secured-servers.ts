import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  createAccount,
  createOperator,
  createUser,
  encodeAccount,
  encodeOperator,
  encodeUser,
  fmtCreds,
} from "@nats-io/jwt";
import { freePort, startNats, startPostgres, startRedis } from "@skillplane/test-servers";
import { makeCertificates } from "./certificates.ts";

/** A NATS configuration that takes only users with a signed JWT, and one such user's file. */
async function operatorMode() {
  const [operator, system, account, user] = [
    createOperator(),
    createAccount(),
    createAccount(),
    createUser(),
  ];
  const limits = {
    subs: -1,
    conn: -1,
    payload: -1,
    data: -1,
    disk_storage: -1,
    streams: -1,
    consumer: -1,
  };
  const signed = { signer: operator };
  const configuration = `
    operator: "${await encodeOperator("operator", operator)}"
    system_account: ${system.getPublicKey()}
    resolver: MEMORY
    resolver_preload: {
      ${system.getPublicKey()}: "${await encodeAccount("system", system, {}, signed)}"
      ${account.getPublicKey()}: "${await encodeAccount("skillplane", account, { limits }, signed)}"
    }`;
  return { configuration, creds: fmtCreds(await encodeUser("services", user, account), user) };
}

/** NATS, PostgreSQL and Redis that each demand TLS and a client certificate. */
export async function startSecuredServers(folder: string) {
  const { ca, server, client, strangeCa } = makeCertificates(folder);
  function save(name: string, content: string | Uint8Array) {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  }

  const { configuration, creds } = await operatorMode();
  const natsTls = `tls { cert_file: "${server.cert}", key_file: "${server.key}", ca_file: "${ca}", verify: true }`;
  const postgresSettings = {
    ssl: "on",
    ssl_cert_file: server.cert,
    ssl_key_file: server.key,
    ssl_ca_file: ca,
    hba_file: save("pg_hba.conf", "hostssl all all 127.0.0.1/32 trust clientcert=verify-ca\n"),
  };
  const redisPort = await freePort();
  const redisSettings = {
    port: "0",
    "tls-port": String(redisPort),
    "tls-cert-file": server.cert,
    "tls-key-file": server.key,
    "tls-ca-cert-file": ca,
  };
  const [nats, postgres, redis] = await Promise.all([
    startNats({
      flags: ["--config", save("nats.conf", `${natsTls}\n${configuration}`)],
      local: {},
    }),
    startPostgres({
      flags: Object.entries(postgresSettings).map(([name, value]) => `--${name}=${value}`),
      local: {},
    }),
    startRedis({
      flags: Object.entries(redisSettings).flatMap(([name, value]) => [`--${name}`, value]),
      local: {},
    }),
  ]);

  const query = `sslmode=verify-full&sslrootcert=${ca}&sslcert=${client.cert}&sslkey=${client.key}`;
  const env = {
    DATABASE_URL: `postgres://postgres@localhost:${postgres.port}/postgres?${query}`,
    NATS_URL: `tls://localhost:${nats.port}`,
    NATS_CREDS_FILE: save("services.creds", creds),
    NATS_CA_FILE: ca,
    NATS_CERT_FILE: client.cert,
    NATS_KEY_FILE: client.key,
    REDIS_URL: `rediss://localhost:${redisPort}`,
    REDIS_CA_FILE: ca,
    REDIS_CERT_FILE: client.cert,
    REDIS_KEY_FILE: client.key,
  };
  return {
    env,
    ca,
    strangeCa,
    stop: () => Promise.all([nats.stop(), postgres.stop(), redis.stop()]),
  };
}
