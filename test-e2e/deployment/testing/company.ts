import { freePort, startNats } from "@skillplane/test-servers";
import { startEmbedded } from "../../support/systems.ts";
import { AUDIENCE, CONSOLE_CLIENT, startIdentityProvider } from "./identity-provider.ts";

export type Company = Awaited<ReturnType<typeof startCompany>>;

/** Skillplane on NATS, with an identity provider that it trusts. */
export async function startCompany() {
  const port = await freePort();
  const [nats, provider] = await Promise.all([
    startNats(),
    startIdentityProvider(`http://127.0.0.1:${port}`),
  ]);
  const settings = {
    NATS_URL: nats.url,
    SKILLPLANE_OIDC_ISSUER: provider.issuer,
    SKILLPLANE_OIDC_AUDIENCE: `${AUDIENCE},http://127.0.0.1:${port}/mcp`,
    SKILLPLANE_OIDC_ROLES: "staff=viewer,bots=runtime,authors=operator,leads=admin,platform=owner",
    SKILLPLANE_OIDC_TENANT_CLAIM: "team",
    SKILLPLANE_OIDC_TEAMS_CLAIM: "groups",
    SKILLPLANE_OIDC_CLIENT_ID: CONSOLE_CLIENT,
    SKILLPLANE_OIDC_LOGIN_PARAMS: `scope=openid api&resource=${AUDIENCE}`,
  };
  const system = await startEmbedded(settings, port);

  async function stop() {
    await system.stop();
    await nats.stop();
    provider.stop();
  }

  return { ...system.address, natsUrl: nats.url, provider, stop };
}
