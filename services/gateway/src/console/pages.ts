import { fileURLToPath } from "node:url";
import { API_ROOT, COMPANY_LOGIN_PATH, type CompanyLogin } from "@skillplane/contracts";
import type { Config } from "@skillplane/service-kit";
import express, { type Request, Router } from "express";

/** The build puts the console beside the bundle. */
const FOLDER = fileURLToPath(new URL("./console", import.meta.url));

function pageHeaders(login: CompanyLogin | null): Record<string, string> {
  return {
    "content-security-policy": [
      "default-src 'none'",
      "script-src 'self'",
      "style-src 'self'",
      "font-src 'self'",
      // The component library draws a few icons from data URLs.
      "img-src 'self' data:",
      login ? `connect-src 'self' ${new URL(login.issuer).origin}` : "connect-src 'self'",
      "base-uri 'none'",
      "form-action 'none'",
      "frame-ancestors 'none'",
    ].join("; "),
    "referrer-policy": "no-referrer",
    "cross-origin-opener-policy": "same-origin",
  };
}

/** The console's files, and its one page at every path that a browser navigates to. */
export function consolePages(config: Config): Router {
  const login = companyLogin(config);
  const headers = pageHeaders(login);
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
  router.get("/{*view}", (request, response, next) => {
    if (isForPage(request)) response.set(headers).sendFile("index.html", { root: FOLDER });
    else next();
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
  const parameters = Object.fromEntries(new URLSearchParams(config.SKILLPLANE_OIDC_LOGIN_PARAMS));
  return { issuer, clientId, parameters };
}
