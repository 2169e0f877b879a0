import type { CompanyLogin } from "@skillplane/contracts";
import type { Config } from "@skillplane/service-kit";

/** None of this is secret: the console is a public client. */
export function companyLogin(config: Config): CompanyLogin | null {
  const { SKILLPLANE_OIDC_ISSUER: issuer, SKILLPLANE_OIDC_CLIENT_ID: clientId } = config;
  if (!issuer || !clientId) return null;
  const parameters = Object.fromEntries(new URLSearchParams(config.SKILLPLANE_OIDC_LOGIN_PARAMS));
  return { issuer, clientId, parameters };
}
