import { findChromium } from "@skillplane/test-servers";
import { chromium } from "playwright-core";

export function launchChromium() {
  const executablePath = findChromium();
  if (!executablePath)
    throw new Error("Chromium was not found. Put it on PATH, or set CHROME_PATH.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** The one-time link in what `serve` printed. */
export const signInLinkOf = (server: { output: { stdout: string } }) =>
  /http\S+#sign-in=\S+/.exec(server.output.stdout)[0];
