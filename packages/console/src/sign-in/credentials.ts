import { useSyncExternalStore } from "react";
import { hasUnsavedWork } from "../ui/unsaved-work.ts";

const KEY = "skillplane-token";

interface Credentials {
  token: string | null;
  /** Why the user has to sign in, when it was not their choice. */
  notice?: string;
  /** The token changed while there was unsaved work, which the user has not given up. */
  keepsWork?: boolean;
}

let current: Credentials = { token: localStorage.getItem(KEY) };
const changes = new EventTarget();

function change(next: Credentials): void {
  current = { keepsWork: hasUnsavedWork(), ...next };
  changes.dispatchEvent(new Event("change"));
}

// Signing in or out in one tab does so in all.
addEventListener("storage", ({ key, newValue }) => {
  if (key === KEY) change({ token: newValue });
});

/** Every way of signing in ends here. */
export function signIn(token: string): void {
  localStorage.setItem(KEY, token);
  change({ token });
}

export function signOut(): void {
  localStorage.removeItem(KEY);
  change({ token: null, keepsWork: false });
}

/** The server refused this token. A late refusal of an earlier token changes nothing. */
export function endSignIn(token: string, notice: string): void {
  if (token !== current.token) return;
  localStorage.removeItem(KEY);
  change({ token: null, notice });
}

export function discardWork(): void {
  change({ ...current, keepsWork: false });
}

/** Shows why a sign-in failed, without signing out a user who is already signed in. */
export function noteFailedSignIn(notice: string): void {
  change({ ...current, notice });
}

function subscribe(listener: () => void): () => void {
  changes.addEventListener("change", listener);
  return () => changes.removeEventListener("change", listener);
}

export function useCredentials(): Credentials {
  return useSyncExternalStore(subscribe, () => current);
}
