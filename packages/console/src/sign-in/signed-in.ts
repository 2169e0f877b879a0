import type { Client } from "@skillplane/client";
import { createClient } from "@skillplane/client";
import type { Operations, Output } from "@skillplane/contracts";
import { createContext, use } from "react";

export interface SignedIn {
  token: string;
  client: Client;
  grant: Output<Operations["whoAmI"]>;
}

export async function identify(token: string): Promise<SignedIn> {
  const client = createClient({ url: location.origin, token });
  return { token, client, grant: await client.whoAmI() };
}

export const SignedInContext = createContext<SignedIn | null>(null);

export function useSignedIn(): SignedIn {
  const signedIn = use(SignedInContext);
  if (!signedIn) throw new Error("This component must be inside SignInGate.");
  return signedIn;
}
