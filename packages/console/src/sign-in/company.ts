import type { CompanyLogin } from "@skillplane/contracts";
import type { Attempt } from "./code-flow.ts";
import { noteFailedSignIn, signIn } from "./credentials.ts";
import { identify } from "./signed-in.ts";

const CALLBACK_PATH = "/sign-in/callback";
const KEY = "skillplane-sign-in";

interface PendingSignIn {
  attempt: Attempt;
  /** The view to come back to. */
  from: string;
  isPopup: boolean;
}

export function leaveForProvider(login: CompanyLogin): Promise<void> {
  return sendToProvider(window, login);
}

/** Signs in through a window of its own, so that this page keeps its unsaved work. */
export async function openProvider(login: CompanyLogin): Promise<void> {
  const popup = open("", "_blank", "popup,width=520,height=720");
  if (!popup) throw new Error("Allow this page to open a window, or sign in from another tab.");
  try {
    await sendToProvider(popup, login);
  } catch (error) {
    popup.close();
    throw error;
  }
}

async function sendToProvider(target: Window, login: CompanyLogin): Promise<void> {
  // PKCE needs `crypto.subtle`, which browsers offer only to HTTPS pages and localhost.
  if (!isSecureContext) throw new Error("Company login needs the console to be served over HTTPS.");
  const { beginAttempt } = await import("./code-flow.ts");
  const { attempt, url } = await beginAttempt(login, location.origin + CALLBACK_PATH);
  const pending: PendingSignIn = { attempt, from: location.href, isPopup: target !== window };
  target.sessionStorage.setItem(KEY, JSON.stringify(pending));
  target.location.assign(url);
}

/** Signs in, if this is the address that the provider sent the browser back to. */
export async function signInFromProvider(): Promise<void> {
  if (location.pathname !== CALLBACK_PATH) return;
  const answer = new URL(location.href);
  const pending: PendingSignIn | null = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  sessionStorage.removeItem(KEY);
  history.replaceState(null, "", pending?.from ?? "/");
  try {
    if (!pending) throw new Error("It was not started in this tab.");
    const { redeemAnswer } = await import("./code-flow.ts");
    // The provider may know someone to whom Skillplane gives no access.
    const { token } = await identify(await redeemAnswer(pending.attempt, answer));
    signIn(token);
    if (pending.isPopup) close();
  } catch (error) {
    noteFailedSignIn(`Company login failed. ${(error as Error).message}`);
  }
}
