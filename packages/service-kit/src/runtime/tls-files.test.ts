import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { readConfig } from "./config.ts";

const file = fileURLToPath(import.meta.url);

test.each([
  [{ REDIS_URL: "redis://cache", REDIS_CA_FILE: file }, "REDIS_URL: must start with rediss://"],
  [{ NATS_URL: "nats://bus", NATS_CA_FILE: file }, "NATS_URL: must start with tls://"],
  [{ NATS_URL: "tls://bus", NATS_CERT_FILE: file }, "NATS_KEY_FILE: must be set together"],
  [{ NATS_URL: "tls://bus", NATS_CA_FILE: `${file}.gone` }, "NATS_CA_FILE: must name a file"],
])("TLS that is half set up stops the start: %#", (variables, message) => {
  expect(() => readConfig(variables)).toThrow(message);
});
