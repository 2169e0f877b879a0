import { useSyncExternalStore } from "react";

const KEY = "skillplane-token";

interface Credentials {
  token: string | null;
  /** Why the user has to sign in, when it was not their choice. */
  notice?: string;
}

let current: Credentials = { token: localStorage.getItem(KEY) };
const changes = new EventTarget();

function change(next: Credentials): void {
  current = next;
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

export function signOut(notice?: string): void {
  localStorage.removeItem(KEY);
  change({ token: null, notice });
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
