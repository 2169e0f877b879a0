import { allPages, type Client } from "@skillplane/client";
import { exactReference, Problem } from "@skillplane/contracts";
import { type Response, Router } from "express";
import type { Calls } from "../calls.ts";
import { requestTrace } from "../observing.ts";
import { replying } from "../replies.ts";

const SCHEMA = "https://schemas.agentskills.io/discovery/0.2.0/schema.json";

/**
 * The `skills` CLI sends no header, so the token is in the path. The path has three segments
 * because that CLI takes two for a GitHub repository, and would send them to GitHub. No index is
 * served at the root, because the CLI would install it whenever this one is refused.
 */
const BASE = "/t/:tenant/:token/.well-known/agent-skills";

/** The Agent Skills discovery index, and the archives that it names. */
export function discoveryRoutes(calls: Calls): Router {
  async function withClient(
    { tenant, token }: { tenant: string; token: string },
    response: Response,
    answer: (client: Client) => Promise<void>,
  ): Promise<void> {
    // For the log, should the request be refused.
    response.locals.urlToken = token;
    const credentials = await calls.authenticate(token);
    const { grant } = credentials;
    if (grant.tenant !== tenant) {
      throw new Problem("forbidden", "The token in this URL is for another tenant.");
    }
    if (grant.scope !== "viewer") {
      throw new Problem(
        "forbidden",
        "URLs end up in lock files, so only a viewer token may stand in one. " +
          "Revoke this token, and make a URL with `skillplane share`.",
      );
    }
    await replying(credentials, response, (counted) =>
      answer(calls.client(counted, requestTrace(response))),
    );
  }

  const router = Router();

  router.get(`${BASE}/index.json`, ({ params }, response) =>
    withClient(params, response, async (client) => {
      const pages = await allPages((cursor) => client.listDiscoverySkills({ cursor }));
      const skills = pages
        .flatMap((page) => page.skills)
        .map(({ name, number, description, digest }) => ({
          name,
          description,
          type: "archive",
          url: `${name}/${number}.zip`,
          digest: `sha256:${digest}`,
        }));
      response.json({ $schema: SCHEMA, skills });
    }),
  );

  router.get(`${BASE}/:name/:number.zip`, ({ params }, response) =>
    withClient(params, response, async (client) => {
      const ref = exactReference(params.name, Number(params.number));
      const { data } = await client.exportArchive({ ref, layout: "discovery" });
      response.type("application/zip").send(Buffer.from(data, "base64"));
    }),
  );

  return router;
}
