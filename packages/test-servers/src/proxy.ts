import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** The network between one client and one server, with the ways in which a network fails. */
export interface FaultyProxy {
  /** The server's URL, by way of the proxy. */
  url: string;
  /** Sends new connections to another server and leaves the open ones, as a change in DNS does. */
  redirect(serverUrl: string): void;
  /** Ends every connection with a reset. */
  reset(): void;
  /** Accepts connections but passes nothing on until `thaw`, as a paused server does. */
  freeze(): void;
  thaw(): void;
  /** Drops every connection without telling the client, as a firewall does. New ones work. */
  silence(): void;
  /** How many silenced connections the client is still holding on to. */
  silenced(): number;
  stop(): void;
}

interface Link {
  client: Socket;
  server: Socket;
}

export async function startProxy(serverUrl: string): Promise<FaultyProxy> {
  let target = new URL(serverUrl);
  const links = new Set<Link>();
  const silenced = new Set<Socket>();
  let isFrozen = false;

  function join({ client, server }: Link): void {
    client.pipe(server).pipe(client);
  }

  function part({ client, server }: Link): void {
    client.unpipe(server);
    server.unpipe(client);
  }

  const listener = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: target.hostname, port: Number(target.port), noDelay: true });
    const link = { client, server };
    links.add(link);
    for (const socket of [client, server]) {
      socket.on("error", () => socket.destroy());
      socket.once("close", () => {
        silenced.delete(socket);
        if (!links.delete(link)) return;
        client.destroySoon();
        server.destroySoon();
      });
    }
    if (!isFrozen) join(link);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const url = new URL(serverUrl);
  url.host = `127.0.0.1:${(listener.address() as AddressInfo).port}`;

  function reset(): void {
    for (const { client } of links) client.resetAndDestroy();
    for (const client of silenced) client.resetAndDestroy();
  }

  return {
    url: url.href,
    redirect(serverUrl): void {
      target = new URL(serverUrl);
    },
    reset,
    freeze(): void {
      isFrozen = true;
      links.forEach(part);
    },
    thaw(): void {
      isFrozen = false;
      links.forEach(join);
    },
    silence(): void {
      for (const link of links) {
        links.delete(link);
        part(link);
        link.server.destroy();
        silenced.add(link.client.resume());
      }
    },
    silenced: () => silenced.size,
    stop(): void {
      listener.close();
      reset();
    },
  };
}
