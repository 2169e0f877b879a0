import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";

/**
 * A loopback port that nothing listens on. A server takes seconds to start, and meanwhile the system
 * could give its port to another. So the port is left with a closed connection in TIME_WAIT: for a
 * minute it is given to nobody who asks for any port, while a server that names it can still bind.
 */
export async function freePort(): Promise<number> {
  // The side that closes first is the one that is left in TIME_WAIT.
  const server = createServer((socket) => socket.end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(connect(port, "127.0.0.1").resume(), "close");
  await once(server.close(), "close");
  return port;
}
