import { join } from "node:path";
import { freePort, startNats, startPostgres, startRedis } from "@skillplane/test-servers";
import pg from "pg";
import { launch, type Server, untilReady } from "../../support/processes.ts";
import { layOutImage, makeEnv, ROOT, readCompose } from "./compose-file.ts";

/** NATS on the file that its container is given, with that container's environment. */
export function startComposedNats({ command, volumes, environment }) {
  const mounted = command[command.indexOf("--config") + 1];
  const [source] = volumes.map((volume) => volume.split(":")).find(([, to]) => to === mounted);
  return startNats({ flags: ["--config", join(ROOT, source)], local: { env: environment } });
}

async function startComposedPostgres({ command, environment }) {
  const server = await startPostgres({ flags: command.slice(1), local: {} });
  // What the image does on its first start.
  const { POSTGRES_USER: user, POSTGRES_PASSWORD: password } = environment;
  const client = new pg.Client(server.url);
  await client.connect();
  await client.query(`create role ${user} superuser login password '${password}'`);
  await client.query(`create database ${user} owner ${user}`);
  await client.end();
  return server;
}

/** Runs the compose file's services as processes. Only addresses and folders are replaced. */
export async function startComposeStack(folder: string) {
  const secrets = makeEnv(folder);
  const { services } = readCompose(secrets);
  const { bin, encoder } = await layOutImage(join(folder, "image"));
  const [nats, postgres, redis] = await Promise.all([
    startComposedNats(services.nats),
    startComposedPostgres(services.postgres),
    startRedis({ flags: services.redis.command.slice(1), local: {} }),
  ]);
  const ports = {
    "nats:4222": nats.port,
    "postgres:5432": postgres.port,
    "redis:6379": redis.port,
  };
  const onLoopback = (text: string) =>
    text.replace(/(?<=@)\w+:\d+/, (address) => `127.0.0.1:${ports[address]}`);
  const running: Record<string, Server> = {};

  async function startService(name: string) {
    const { command, environment } = services[name];
    const settings = Object.entries<string>(environment).map(([key, value]) => [
      key,
      onLoopback(value),
    ]);
    const env = {
      SKILLPLANE_ENCODER: encoder,
      ...Object.fromEntries(settings),
      SKILLPLANE_HOME: join(folder, name),
    };
    const port = await freePort();
    const args = [...command, "--host", "127.0.0.1", "--port", String(port)];
    running[name] = await untilReady(launch(args, { env, bin }), port);
  }

  async function stop() {
    await Promise.all(Object.values(running).map((server) => server.stop()));
    await Promise.all([nats.stop(), postgres.stop(), redis.stop()]);
  }

  const built = Object.keys(services).filter((name) => services[name].build);
  const starts = await Promise.allSettled(built.map(startService));
  const failed = starts.find((start) => start.status === "rejected");
  if (failed) await stop().then(() => Promise.reject(failed.reason));
  return { secrets, bin, running, stop };
}
