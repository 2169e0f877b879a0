import { limits } from "@skillplane/contracts";
import { Admission } from "@skillplane/service-kit";
import type { Response } from "express";
import type { Credentials } from "./calls.ts";

/** More than the four services' limits together, so one hung service cannot use it all up. */
export const MAX_REQUESTS = 5 * limits.requestsInFlight;

/** Apart from the limit on request bodies, so that uploads cannot get a selection refused. */
const admission = new Admission("The gateway's route to clients", MAX_REQUESTS);

/**
 * A reply stays in memory until the client has read it. So what `answer` reads with the credentials
 * that it is given counts against the tenant until then, and a client that stops reading is cut off.
 */
export function replying(
  credentials: Credentials,
  response: Response,
  answer: (credentials: Credentials) => Promise<void>,
): Promise<void> {
  response.setTimeout(limits.unreadReplySeconds * 1000, () => {
    if (response.writableLength > 0) response.destroy();
  });
  return admission.run(credentials.tenant, async (reserve) => {
    let total = 0;
    function countReply(bytes: number): void {
      reserve(total + bytes);
      total += bytes;
    }
    await answer({ ...credentials, countReply });
    await sentOrCutOff(response);
  });
}

/** Watches the socket too, since a pipelined response emits nothing if that closes first. */
async function sentOrCutOff(response: Response): Promise<void> {
  const { socket } = response.req;
  if (response.writableFinished || socket.destroyed) return;
  await new Promise((resolve) => {
    socket.once("close", resolve);
    response.once("finish", () => resolve(socket.off("close", resolve)));
  });
}
