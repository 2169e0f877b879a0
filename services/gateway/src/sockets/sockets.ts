import { type IncomingMessage, STATUS_CODES } from "node:http";
import querystring from "node:querystring";
import type { Duplex } from "node:stream";
import {
  API_ROOT,
  type DomainEvent,
  isProblem,
  limits,
  operations,
  Problem,
  parseSubject,
  subjects,
} from "@skillplane/contracts";
import {
  Admission,
  bearerToken,
  type HttpApp,
  type Platform,
  tokenIn,
  toProblem,
} from "@skillplane/service-kit";
import { WebSocketServer } from "ws";
import type { Calls } from "../calls.ts";
import type { FailedSignIns } from "../limiting/failed-sign-ins.ts";
import { type Watched, Watcher } from "./watcher.ts";

const ROUTE = new RegExp(`^${API_ROOT}/sessions/([^/?]+)/ws(?:\\?|$)`);
const PROTOCOL = "skillplane";
/** Browsers cannot set headers on a WebSocket, so they offer the token as a subprotocol. */
const TOKEN_PROTOCOL = /(?:^|,) *bearer\.([^, ]+)/;
const CHANGES_AREA: DomainEvent["type"][] = [
  "SkillLabelled",
  "SkillDetailsChanged",
  "SkillArchived",
  "SkillRestored",
  "SessionDefaultsChanged",
];
const HEARTBEAT_MS = 30_000;
/** A process may take a second to read a revocation. With this, a socket still closes within two. */
const TOKEN_CHECK_MS = 500;
const GOING_AWAY = 1001;

/** The WebSocket of each session's skills area. Changes made on any replica arrive by the bus. */
export async function startSockets(
  { bus, lifecycle, logger, tokens }: Platform,
  calls: Calls,
  failures: FailedSignIns,
): Promise<Pick<HttpApp, "onUpgrade" | "onClose">> {
  const watchers = new Set<Watcher>();
  const admission = new Admission("The gateway", limits.socketsPerTenant, "WebSockets");
  const server = new WebSocketServer({
    noServer: true,
    maxPayload: 16 * 1024,
    handleProtocols: (offered) => offered.has(PROTOCOL) && PROTOCOL,
  });

  function refresh(subject: string, session?: string): void {
    const { tenant } = parseSubject(subject);
    for (const watcher of watchers) {
      const { credentials, session: own } = watcher.watched;
      if (credentials.tenant === tenant && own === (session ?? own)) watcher.refresh();
    }
  }

  for (const subscription of await Promise.all([
    // By type, since a wildcard would bring every execution's events here too.
    ...CHANGES_AREA.map((type) =>
      bus.subscribe(subjects.event("*", type), (subject) => refresh(subject)),
    ),
    bus.subscribe(subjects.sessionChanged("*"), (subject, { body }) =>
      refresh(subject, new TextDecoder().decode(body)),
    ),
  ])) {
    lifecycle.onStop(() => subscription.drain());
  }

  // The refresh makes up for lost bus messages, and the ping finds dead connections.
  lifecycle.every(HEARTBEAT_MS, "check the WebSockets", async () => {
    for (const socket of server.clients) socket.ping();
    for (const watcher of watchers) watcher.refresh();
  });

  lifecycle.every(TOKEN_CHECK_MS, "check the WebSockets' tokens", async () => {
    for (const watcher of watchers) {
      tokens.authenticate(watcher.watched.credentials.token).catch((error: unknown) => {
        if (isProblem(error, "unauthenticated")) watcher.closeWith(error);
      });
    }
  });

  async function upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    const closed = new Promise((resolve) => stream.once("close", resolve));
    const watched = await identify(request, calls);
    const { credentials, session } = watched;
    await admission.run(credentials.tenant, async () => {
      // Check the scope before the upgrade, while a refusal can still be an HTTP status.
      await calls.call(operations.getSession, { session }, credentials);
      server.handleUpgrade(request, stream, head, (socket) => {
        const watcher = new Watcher(socket, watched, calls, logger);
        watchers.add(watcher);
        socket.on("close", () => watchers.delete(watcher));
        watcher.refresh();
      });
      await closed;
    });
  }

  return {
    onUpgrade: (request, stream, head) => {
      stream.on("error", () => stream.destroy());
      upgrade(request, stream, head).catch((error: unknown) => {
        const context = { protocol: "websocket" };
        const problem = failures.count(toProblem(error, logger, context), request);
        calls.noteRefusal(problem, tokenOf(request), context);
        refuse(stream, problem);
      });
    },
    onClose: () => {
      for (const socket of server.clients) {
        socket.close(GOING_AWAY);
        setTimeout(() => socket.terminate(), 1000).unref();
      }
    },
  };
}

async function identify(request: IncomingMessage, calls: Calls): Promise<Watched> {
  const encoded = ROUTE.exec(request.url ?? "")?.[1];
  if (!encoded) throw new Problem("not_found", "There is no WebSocket at this path.");
  const token = tokenOf(request) ?? bearerToken(request.headers.authorization);
  const credentials = await calls.authenticate(token);
  return { credentials, session: querystring.unescape(encoded) };
}

function tokenOf({ headers }: IncomingMessage): string | undefined {
  const offered = TOKEN_PROTOCOL.exec(headers["sec-websocket-protocol"] ?? "")?.[1];
  return offered ? querystring.unescape(offered) : tokenIn(headers.authorization);
}

function refuse(stream: Duplex, problem: Problem): void {
  const body = JSON.stringify(problem);
  const head = [
    `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}`,
    "Connection: close",
    ...Object.entries(problem.headers).map(([name, value]) => `${name}: ${value}`),
    `Content-Length: ${Buffer.byteLength(body)}`,
  ];
  stream.end(`${head.join("\r\n")}\r\n\r\n${body}`, () => stream.destroy());
}
