import type { Client } from "@skillplane/client";
import { createClient } from "@skillplane/client";
import { isProblem, type Operations, type Output } from "@skillplane/contracts";
import { createContext, use } from "react";
import { readable } from "../api/readable-problem.ts";
import { endSignIn } from "./credentials.ts";

export interface SignedIn {
  token: string;
  client: Client;
  grant: Output<Operations["whoAmI"]>;
  /** Keys the views and the query cache. A sign-in that resumes unsaved work keeps the old key. */
  viewKey: string;
}

export async function identify(token: string): Promise<SignedIn> {
  const client = clientFor(token);
  const grant = await client.whoAmI();
  return { token, client, grant, viewKey: grant.id };
}

/** The SDK, with its refusals put in a form's words. A refusal of the token ends the sign-in. */
function clientFor(token: string): Client {
  function refused(error: unknown): never {
    if (isProblem(error, "unauthenticated")) endSignIn(token, error.message);
    throw readable(error);
  }
  const methods = Object.entries(createClient({ url: location.origin, token }));
  return Object.fromEntries(
    methods.map(([name, call]) => [name, (...input: unknown[]) => call(...input).catch(refused)]),
  ) as unknown as Client;
}

export const SignedInContext = createContext<SignedIn | null>(null);

export function useSignedIn(): SignedIn {
  const signedIn = use(SignedInContext);
  if (!signedIn) throw new Error("This component must be inside SignInGate.");
  return signedIn;
}
