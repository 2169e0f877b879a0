// Writes the .env that docker-compose.yml needs into the current folder, with new secrets.
// Usage: node infra/make-env.js [eventstore] [observability]
import { randomBytes } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";

const SECRETS = [
  "SKILLPLANE_ADMIN_TOKEN",
  "SKILLPLANE_METRICS_TOKEN",
  "NATS_SERVICES_PASSWORD",
  "NATS_RUNTIME_DEFAULT_PASSWORD",
  "POSTGRES_PASSWORD",
  "REDIS_PASSWORD",
  "GRAFANA_PASSWORD",
];

/** What points the services at each profile's servers. */
const PROFILES = new Map([
  ["eventstore", "EVENTSTORE_URL=esdb://eventstore:2113?tls=false"],
  ["observability", "OTEL_EXPORTER_OTLP_ENDPOINT=http://collector:4318"],
]);

const profiles = process.argv.slice(2);
if (profiles.some((profile) => !PROFILES.has(profile))) {
  console.error(`The profiles are ${[...PROFILES.keys()].join(" and ")}.`);
  process.exit(2);
}
if (existsSync(".env")) {
  console.error(".env exists, and the volumes may depend on its passwords. Edit it instead.");
  process.exit(1);
}

const lines = [
  // Safe in a URL, and led by a letter, as NATS's configuration needs.
  ...SECRETS.map((name) => `${name}=s${randomBytes(24).toString("hex")}`),
  "",
  "# To turn a profile on, name it here and uncomment its line. Other settings go in skillplane.env.",
  `COMPOSE_PROFILES=${profiles.join(",")}`,
  ...[...PROFILES].map(([profile, line]) => (profiles.includes(profile) ? line : `# ${line}`)),
];
writeFileSync(".env", `${lines.join("\n")}\n`, { mode: 0o600, flag: "wx" });
console.error("Wrote .env. Its SKILLPLANE_ADMIN_TOKEN is the owner's token.");
