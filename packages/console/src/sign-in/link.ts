import { noteFailedSignIn, signIn } from "./credentials.ts";

/** Signs in with the one-time link that `skillplane serve` prints, now or when it is pasted. */
export function signInFromLink(): Promise<void> {
  addEventListener("hashchange", redeem);
  return redeem();
}

async function redeem(): Promise<void> {
  const code = new URLSearchParams(location.hash.slice(1)).get("sign-in");
  if (!code) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  try {
    const headers = { authorization: `Bearer ${code}` };
    const response = await fetch("/sign-in/link", { method: "POST", headers });
    const { token, detail } = await response.json();
    if (response.ok) signIn(token);
    else noteFailedSignIn(detail);
  } catch {
    noteFailedSignIn("The link could not be checked. Open it again, or sign in with a token.");
  }
}
