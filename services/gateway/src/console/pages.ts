import { fileURLToPath } from "node:url";
import { API_ROOT, COMPANY_LOGIN_PATH, type CompanyLogin } from "@skillplane/contracts";
import { type Config, type Platform, tokenEndpointOf } from "@skillplane/service-kit";
import express, { type Request, Router } from "express";

/** The build puts the console beside the bundle. */
const FOLDER = fileURLToPath(new URL("./console", import.meta.url));

/** `providerUrls` are what the page may call besides the gateway. */
function pageHeaders(providerUrls: string[]): Record<string, string> {
  const origins = new Set(providerUrls.map((url) => new URL(url).origin));
  return {
    "content-security-policy": [
      "default-src 'none'",
      "script-src 'self'",
      "style-src 'self'",
      "font-src 'self'",
      // The component library draws a few icons from data URLs.
      "img-src 'self' data:",
      ["connect-src 'self'", ...origins].join(" "),
      "base-uri 'none'",
      "form-action 'none'",
      "frame-ancestors 'none'",
    ].join("; "),
    "referrer-policy": "no-referrer",
    "cross-origin-opener-policy": "same-origin",
  };
}

/** The console's files, and its one page at every path that a browser navigates to. */
export function consolePages({ config, logger }: Platform): Router {
  const login = companyLogin(config);
  const tokenEndpoint = login && tokenEndpointOf(login.issuer, logger);
  const router = Router();
  router.get(COMPANY_LOGIN_PATH, (_, response) => response.json(login));
  router.use(
    "/assets",
    express.static(`${FOLDER}/assets`, {
      index: false,
      redirect: false,
      // A file's name holds the hash of its content.
      setHeaders: (response) => response.setHeader("cache-control", "max-age=31536000, immutable"),
    }),
  );
  router.get("/{*view}", async (request, response, next) => {
    if (!isForPage(request)) return next();
    // The token endpoint may be on another origin than the issuer, as Cognito's is.
    const providerUrls = [login?.issuer, await tokenEndpoint?.()].filter(
      (url) => url !== undefined,
    );
    response.set(pageHeaders(providerUrls)).sendFile("index.html", { root: FOLDER });
  });
  return router;
}

/** A program that asks for an unknown path must get a 404, and not a page. */
function isForPage({ path, headers }: Request): boolean {
  if (path.startsWith(API_ROOT) || path.startsWith("/assets/")) return false;
  return path === "/" || (headers.accept?.includes("text/html") ?? false);
}

/** None of this is secret: the console is a public client. */
function companyLogin(config: Config): CompanyLogin | null {
  const { SKILLPLANE_OIDC_ISSUER: issuer, SKILLPLANE_OIDC_CLIENT_ID: clientId } = config;
  if (!issuer || !clientId) return null;
  return { issuer, clientId, parameters: config.SKILLPLANE_OIDC_LOGIN_PARAMS };
}
