// Real NATS, PostgreSQL, Redis and PgBouncer for tests, with a proxy that can cut connections and a
// mock model provider. Nothing here is shipped. Start at servers.ts.

export { freePort } from "./free-port.ts";
export { findChromium, findProgram } from "./machine.js";
export * from "./mock-model.ts";
export * from "./pgbouncer.ts";
export { query, type TestPostgres } from "./postgres.ts";
export * from "./proxy.ts";
export * from "./replication.ts";
export * from "./servers.ts";
