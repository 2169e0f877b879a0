import { findChromium } from "@skillplane/test-servers";
import { chromium } from "playwright-core";

const DISABLED_FEATURES = [
  // Each new window loads the address bar's popups, which takes two thirds of opening a page.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  // This list replaces Playwright's, so it repeats those that keep the browser off the network.
  "AimEnabled",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PreconnectToSearch",
  // And those on which its navigation and closing rely.
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "PaintHolding",
];

export function launchChromium() {
  const executablePath = findChromium();
  if (!executablePath)
    throw new Error("Chromium was not found. Put it on PATH, or set CHROME_PATH.");
  const args = ["--disable-gpu", "--disable-quic", `--disable-features=${DISABLED_FEATURES}`];
  return chromium.launch({ executablePath, args });
}

/** The one-time link in what `serve` printed. */
export const signInLinkOf = (server: { output: { stdout: string } }) =>
  /http\S+#sign-in=\S+/.exec(server.output.stdout)[0];
