import { operations, orRefuse } from "@skillplane/contracts";
import { bearerToken } from "@skillplane/service-kit";
import type { RequestHandler } from "express";
import type { Calls } from "../calls.ts";
import type { SignInLinks } from "./sign-in-links.ts";

const SIGNED_IN_MS = 12 * 60 * 60_000;

/** Trades a link's code for a new admin token, so that the owner's never reaches a browser. */
export function linkSignIn(links: SignInLinks, calls: Calls): RequestHandler {
  return async (request, response) => {
    const now = Date.now();
    const issuer = orRefuse(links.redeem(bearerToken(request.headers.authorization), now));
    const expiresAt = new Date(now + SIGNED_IN_MS).toISOString();
    const { token } = await calls.call(
      operations.createToken,
      { scope: "admin", name: "console", expiresAt },
      await calls.authenticate(issuer),
    );
    response.json({ token });
  };
}
