import { includesScope } from "@skillplane/contracts";
import { useQuery } from "@tanstack/react-query";
import { Activity, type ReactNode, useState } from "react";
import { Outlet } from "react-router";
import { LeavePrompt } from "../ui/leave-prompt.tsx";
import { Loaded } from "../ui/states.tsx";
import { useCredentials } from "./credentials.ts";
import { SignInPage } from "./sign-in-page.tsx";
import { identify, type SignedIn, SignedInContext } from "./signed-in.ts";

/**
 * Shows the sign-in page in place of any view, whose address is thereby kept. A view with unsaved
 * work is only hidden, and comes back as it was after the next sign-in.
 */
export function SignInGate(): ReactNode {
  const { token, notice, keepsWork } = useCredentials();
  const identity = useQuery({
    queryKey: ["identity", token],
    queryFn: () => identify(token as string),
    enabled: token !== null,
    staleTime: "static",
  });
  const [signedIn, setSignedIn] = useState<SignedIn>();
  const next = identity.data;
  const kept = keepsWork ? signedIn : undefined;
  const isPaused = kept !== undefined && !(next && canTakeOver(next, kept));
  if (!isPaused && next?.token !== signedIn?.token) {
    setSignedIn(next && { ...next, viewKey: (kept ?? next).viewKey });
  }

  return (
    <>
      {signedIn && (
        <Activity key={signedIn.viewKey} mode={isPaused ? "hidden" : "visible"}>
          <SignedInContext value={signedIn}>
            <Outlet />
          </SignedInContext>
        </Activity>
      )}
      {token === null || isPaused ? (
        <SignInPage
          notice={next ? describeMismatch(next) : (notice ?? identity.error?.message)}
          workIn={kept?.grant.tenant}
        />
      ) : (
        <Loaded query={identity}>{() => null}</Loaded>
      )}
      <LeavePrompt />
    </>
  );
}

/** Whether the new sign-in can go on with unsaved work: in the same tenant, and able to edit. */
function canTakeOver({ grant: next }: SignedIn, { grant: last }: SignedIn): boolean {
  const hasForms = includesScope(next.scope, "operator") || includesScope(next.scope, last.scope);
  return next.tenant === last.tenant && hasForms;
}

function describeMismatch({ grant: { scope, tenant } }: SignedIn): string {
  return `You are now signed in as ${scope} of ${tenant}, which cannot save your changes.`;
}
