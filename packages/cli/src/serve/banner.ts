import { API_ROOT } from "@skillplane/contracts";
import { DEFAULT_URL } from "../connection/connect.ts";
import { paragraphs } from "../terminal/output.ts";
import { fields } from "../terminal/table.ts";
import type { ServiceName } from "./options.ts";

interface RunningServer {
  url: string;
  services: readonly ServiceName[];
  tokenFile: string | undefined;
  signInUrl: string | undefined;
}

export function banner({ url, services, tokenFile, signInUrl }: RunningServer): string {
  if (!services.includes("gateway")) return `Skillplane runs ${services.join(", ")} at ${url}`;

  const setting = url === DEFAULT_URL ? "" : `SKILLPLANE_URL=${url} `;
  // npm sets this variable for the scripts it runs; in a checkout the command is not on PATH.
  const program = process.env.npm_lifecycle_event ? "npx skillplane" : "skillplane";
  return paragraphs(
    `Skillplane is ready at ${url}`,
    fields({
      Console: signInUrl ? `${signInUrl} (signs you in, once)` : url,
      "Owner token": tokenFile ?? "not saved here; give the CLI one in SKILLPLANE_TOKEN",
      OpenAPI: `${url}${API_ROOT}/openapi.json`,
      Try: `${setting}${program} select "my tests are failing, help me debug them"`,
    }),
  );
}
