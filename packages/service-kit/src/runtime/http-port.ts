import { once } from "node:events";
import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  type Server,
  type ServerResponse,
} from "node:http";
import type { AddressInfo, Socket } from "node:net";
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { Problem } from "@skillplane/contracts";

/**
 * Longer than the minute for which proxies commonly keep an idle connection. If the server closes one
 * first, as Node does after five seconds, a request that is just being sent on it is lost.
 */
const KEEP_ALIVE_MS = 75_000;

export interface HttpApp {
  onRequest(request: IncomingMessage, response: ServerResponse): void;
  onUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  /** Ends the connections that would otherwise stay open for ever. */
  onClose(): void;
}

/** A process's one port: health checks and metrics always, and the gateway's routes where it runs. */
export class HttpPort {
  readonly #server: Server;
  readonly #sockets = new Set<Socket>();
  #app: HttpApp | undefined;
  #answerMetrics: RequestListener | undefined;
  #whyNotReady: (() => string | undefined) | undefined;
  #waitingFor: string | undefined;
  #isClosing = false;

  constructor() {
    this.#server = createServer((request, response) => this.#answer(request, response));
    this.#server.keepAliveTimeout = KEEP_ALIVE_MS;
    this.#server.on("connection", (socket) => {
      this.#sockets.add(socket.on("close", () => this.#sockets.delete(socket)));
    });
    this.#server.on("upgrade", (request, socket, head) => {
      if (this.#app) this.#app.onUpgrade(request, socket, head);
      else socket.destroy();
    });
  }

  /** Resolves to the port, which the system picks when it is given as 0. */
  async listen(port: number, host: string): Promise<number> {
    await once(this.#server.listen(port, host), "listening");
    return (this.#server.address() as AddressInfo).port;
  }

  /** Sets the reason that requests are refused with, until `open` is called. */
  wait(reason: string): void {
    this.#waitingFor = `The server is waiting to start. ${reason}`;
  }

  /** Starts serving the app and the metrics, and answering `/readyz` with 200 unless there is a reason not to. */
  open(
    app: HttpApp | undefined,
    whyNotReady: () => string | undefined,
    metrics: RequestListener,
  ): void {
    this.#waitingFor = undefined;
    this.#app = app;
    this.#answerMetrics = metrics;
    this.#whyNotReady = whyNotReady;
  }

  /** Stops serving the app, and refuses requests with `reason` until the next `open`. */
  suspend(reason: string): void {
    this.#app?.onClose();
    this.#app = undefined;
    this.#answerMetrics = undefined;
    this.#whyNotReady = undefined;
    this.wait(reason);
  }

  /**
   * Fails `/readyz` and serves on for `drainMs`, while load balancers turn away. Then it takes no
   * new connections, and resolves once the requests under way are answered.
   */
  async close(drainMs: number): Promise<void> {
    this.#whyNotReady = undefined;
    this.#isClosing = true;
    if (this.#app) await sleep(drainMs);
    this.#app?.onClose();
    const closed = new Promise((resolve) => this.#server.close(resolve));
    // A keep-alive connection that was busy at the close would linger until its timeout.
    const sweeper = setInterval(() => this.#closeIdleConnections(), 50);
    await closed;
    clearInterval(sweeper);
  }

  #closeIdleConnections(): void {
    this.#server.closeIdleConnections();
    // Node counts a connection that has sent nothing as busy, and browsers open such spares.
    for (const socket of this.#sockets) if (socket.bytesRead === 0) socket.destroy();
  }

  #answer(request: IncomingMessage, response: ServerResponse): void {
    // Otherwise the next request on this connection could cross with its closing.
    if (this.#isClosing) response.setHeader("connection", "close");
    const path = request.url?.split("?", 1)[0];
    const isOpen = this.#whyNotReady !== undefined;
    const reason = path === "/readyz" ? this.#whyNotReady?.() : undefined;
    if (path === "/healthz" || (path === "/readyz" && isOpen && !reason)) {
      response.writeHead(200, { "content-type": "application/json" }).end('{"status":"ok"}');
    } else if (path === "/metrics" && this.#answerMetrics) {
      this.#answerMetrics(request, response);
    } else if (path !== "/readyz" && this.#app) {
      this.#app.onRequest(request, response);
    } else if (path !== "/readyz" && isOpen) {
      sendProblem(response, new Problem("not_found", "This process does not run the gateway."));
    } else {
      const detail = reason ?? this.#waitingFor ?? "The server is not ready.";
      sendProblem(response, new Problem("unavailable", detail));
    }
  }
}

export function sendProblem(
  response: ServerResponse,
  problem: Problem,
  headers: Record<string, string> = {},
): void {
  response.writeHead(problem.status, { ...problem.headers, ...headers });
  response.end(JSON.stringify(problem));
}
