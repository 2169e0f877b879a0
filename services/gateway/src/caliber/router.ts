import { Problem, readIdempotencyKey } from "@skillplane/contracts";
import { decodeBody, requireAccess, requireScope, transferable } from "@skillplane/service-kit";
import { type RequestHandler, type Response, Router } from "express";
import { admitted } from "../admitted.ts";
import type { Calls } from "../calls.ts";
import { requestTrace } from "../observing.ts";
import { offload } from "../offload/offload.ts";
import { bodyLimitOf } from "../rest/body.ts";
import { objectBody } from "../rest/input.ts";
import { importRoutes } from "./import-routes.ts";
import { jobRoutes } from "./job-routes.ts";
import { packageRoutes } from "./package-routes.ts";
import type { Answer, Route } from "./route.ts";
import { runRoutes } from "./run-routes.ts";
import { skillRoutes } from "./skill-routes.ts";
import { workspaceRoutes } from "./workspace-routes.ts";

export const CALIBER_ROOT = "/ajax-api/2.0/mlflow/caliber";

/** Runs come first, or `/skills/test-runs` would be read as a skill. */
export const routes = [
  runRoutes,
  importRoutes,
  skillRoutes,
  packageRoutes,
  workspaceRoutes,
  jobRoutes,
].flat();

/** CALIBER's skills API, translated to our operations. */
export function caliberRoutes(calls: Calls): Router {
  const router = Router();
  for (const route of routes) {
    router[route.method](CALIBER_ROOT + route.path, handlerFor(route, calls));
  }
  for (const path of new Set(routes.map((route) => route.path))) {
    router.all(CALIBER_ROOT + path, refuseMethod(path));
  }
  router.use(CALIBER_ROOT, () => {
    throw new Problem("not_found", "No route has this path. Only skills and jobs are served here.");
  });
  return router;
}

function handlerFor(route: Route, calls: Calls): RequestHandler {
  const { operation, scope = operation.scope } = route;
  const isUpload = Boolean(operation.http.upload);

  return admitted(calls, {
    authorise: (grant, { method }) => {
      requireScope(grant, scope, `${method} ${route.path}`);
      requireAccess(grant, operation);
    },
    bodyLimit: () => bodyLimitOf(operation, isUpload),
    answer: async ({ headers, params, query }, response, { credentials, body }) => {
      const { tenant, grant } = credentials;
      const answer = await route.answer({
        client: calls.client(credentials, requestTrace(response)),
        user: grant.name,
        id: String(params.id ?? ""),
        query,
        body: isUpload
          ? await offload(tenant, "readForm", transferable(body), headers["content-type"])
          : objectBody(await decodeBody(tenant, body)),
        writeOptions: { idempotencyKey: readIdempotencyKey(headers) },
      });
      send(response, answer);
    },
  });
}

function send(response: Response, answer: Answer): void {
  if ("zip" in answer) {
    const { fileName, data } = answer.zip;
    response.attachment(fileName);
    // Express leaves a plain name unquoted, and CALIBER always quotes it.
    if (/^[\w.-]+$/.test(fileName)) {
      response.set("content-disposition", `attachment; filename="${fileName}"`);
    }
    response.send(Buffer.from(data, "base64"));
  } else {
    response.status(answer.status ?? 200).json({ data: answer.data });
  }
}

function refuseMethod(path: string): RequestHandler {
  const methods = routes.filter((route) => route.path === path).map(({ method }) => method);
  const allow = methods.join(", ").toUpperCase();
  return (_, response) => {
    const detail = `This path takes only ${allow}.`;
    response.status(405).set({ allow }).json({ detail, status_code: 405 });
  };
}
