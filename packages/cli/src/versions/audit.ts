import type { AuditEntry } from "@skillplane/contracts";
import type { Command } from "commander";
import { connect } from "../connection/connect.ts";
import { paragraphs, print, wholeNumber } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";

export function addAudit(program: Command): void {
  program
    .command("audit [name]")
    .description("show who did what to a skill, or with no name in the tenant (admin)")
    .option("--type <type>", "only events of this type, such as SkillLabelled")
    .option("--limit <count>", "how many events, at most 500", wholeNumber, 50)
    .option("--cursor <cursor>", "go on from an earlier page")
    .action(async (name, options) => {
      const client = connect();
      const page = await (name === undefined
        ? client.auditTenant({ ...options })
        : client.auditSkill({ name, ...options }));
      print(page, () =>
        paragraphs(
          page.entries.length === 0
            ? "No events."
            : table(["TIME", "BY", "TOKEN", "EVENT", "DETAILS"], page.entries.map(auditRow)),
          page.nextCursor && `For older events, add --cursor ${page.nextCursor}`,
        ),
      );
    });
}

/** Lists and objects are left to `--json`. */
function auditRow({ time, actor, tokenId, type, data }: AuditEntry): string[] {
  const details = Object.entries(data)
    .filter(([key, value]) => typeof value !== "object" && !/digest$/i.test(key))
    .map(([key, value]) => (key === "name" ? value : `${key}=${value}`));
  return [time, actor, tokenId ?? "-", type, details.join(" ")];
}
