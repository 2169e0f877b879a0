import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { WebSocket } from "ws";

/** Connects to a session's skills area as a browser would. */
export async function watchSession(url: string, token: string, session: string) {
  const path = `/api/v1/sessions/${encodeURIComponent(session)}/ws`;
  const socket = new WebSocket(url.replace("http", "ws") + path, ["skillplane", `bearer.${token}`]);
  const messages = [];
  socket.on("message", (data) => messages.push(JSON.parse(String(data))));
  await once(socket, "open");
  onTestFinished(() => socket.close());

  const statusOf = (name: string) =>
    messages
      .findLast(({ type }) => type === "agent.snapshot")
      ?.payload.codemodeStatus.skills.find(({ id }) => id === name)?.status;
  return {
    messages,
    close: () => socket.close(),
    isClosed: () => socket.readyState === socket.CLOSED,
    send: (message: object) => socket.send(JSON.stringify(message)),
    sees: (name: string, status: string | undefined) =>
      expect.poll(() => statusOf(name), { timeout: 10_000 }).toBe(status),
  };
}
