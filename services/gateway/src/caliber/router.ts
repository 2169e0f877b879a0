import { limits, Problem, readIdempotencyKey } from "@skillplane/contracts";
import { bearerToken, requireScope } from "@skillplane/service-kit";
import { type RequestHandler, Router } from "express";
import { admitted } from "../admitted.ts";
import type { Calls } from "../calls.ts";
import { requestTrace } from "../observing.ts";
import { bytesReader, jsonBody } from "../rest/body.ts";
import { importRoutes } from "./import-routes.ts";
import { jobRoutes } from "./job-routes.ts";
import { packageRoutes } from "./package-routes.ts";
import type { Exchange, Route } from "./route.ts";
import { runRoutes } from "./run-routes.ts";
import { skillRoutes } from "./skill-routes.ts";
import { workspaceRoutes } from "./workspace-routes.ts";

export const CALIBER_ROOT = "/ajax-api/2.0/mlflow/caliber";

/** Runs come first, or `/skills/test-runs` would be read as a skill. */
const routes = [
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
  const { upload } = operation.http;
  const readBytes = bytesReader(operation, upload ? limits.uploadBytes : operation.maxBytes);

  return admitted(async (request, response, holdBody) => {
    const { headers, params, query } = request;
    // Before the body, so that a stranger cannot make the gateway hold an upload.
    const credentials = await calls.authenticate(bearerToken(headers.authorization));
    const client = calls.client(credentials, requestTrace(response));
    const grant = await client.whoAmI();
    requireScope(grant, scope, `${request.method} ${route.path}`);

    const bytes = await readBytes(request, response, holdBody);
    const answer = await route.answer({
      client,
      user: grant.name,
      id: String(params.id ?? ""),
      query,
      body: upload ? await formBody(bytes, headers["content-type"]) : jsonBody(bytes),
      once: { idempotencyKey: readIdempotencyKey(headers) },
    });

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
  });
}

async function formBody(bytes: Buffer<ArrayBuffer>, type = ""): Promise<Exchange["body"]> {
  try {
    const form = await new Response(bytes, { headers: { "content-type": type } }).formData();
    return Object.fromEntries(form);
  } catch {
    throw new Problem("invalid_input", "The request body must be multipart/form-data.");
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
