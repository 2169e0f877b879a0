import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Loaded } from "../ui/states.tsx";
import { useCredentials } from "./credentials.ts";
import { SignInPage } from "./sign-in-page.tsx";
import { identify, SignedInContext } from "./signed-in.ts";

/** Shows the sign-in page in place of any view, whose address is thereby kept. */
export function SignInGate({ children }: { children: ReactNode }): ReactNode {
  const { token, notice } = useCredentials();
  const signedIn = useQuery({
    queryKey: ["identity", token],
    queryFn: () => identify(token as string),
    enabled: token !== null,
    staleTime: "static",
  });

  if (token === null) return <SignInPage notice={notice} />;
  return (
    <Loaded query={signedIn}>
      {(value) => <SignedInContext value={value}>{children}</SignedInContext>}
    </Loaded>
  );
}
