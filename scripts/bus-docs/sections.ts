import { PARCEL_HEADER, PARCEL_SERVICE, PART_HEADER, partBytes } from "@skillplane/bus";
import {
  accessEvents,
  type EventDeclaration,
  events,
  formatBytes,
  limits,
  operations,
  Problem,
  problemDetails,
  SYSTEM_TENANT,
  subjects,
} from "@skillplane/contracts";
import { catalogueStream, executionStream } from "@skillplane/service-kit";
import { z } from "zod";
import { notation } from "./notation.ts";

const TENANT = "<tenant>";

/** What stands for each placeholder of the template. */
export const sections: Record<string, string> = {
  subjects: subjectTable(),
  errors: errorTable(),
  messageSize: formatBytes(limits.busMessageBytes),
  partBytes: partBytes(limits.busMessageBytes).toLocaleString("en"),
  parcelSubject: subjects.request(TENANT, PARCEL_SERVICE, "").slice(0, -1),
  parcelHeader: PARCEL_HEADER,
  partHeader: PART_HEADER,
  streams: streamTable(),
  operations: operationTables(),
  events: Object.entries(events).map(eventSection).join("\n\n"),
};

function code(text: string): string {
  return `\`${text}\``;
}

function table(header: string[], rows: string[][]): string {
  const lines = [header, header.map(() => "---"), ...rows];
  return lines
    .map((row) => `| ${row.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

function subjectTable(): string {
  const aboutAccess = Object.keys(accessEvents).map(code).join(", ");
  return table(
    ["Subject", "Carries"],
    [
      [code(subjects.request(TENANT, "<service>", "<operation>")), "Requests."],
      [code(subjects.event(TENANT, "<Type>")), "A tenant's events."],
      [code(subjects.event(SYSTEM_TENANT, "<Type>")), `${aboutAccess}.`],
      [code(subjects.sessionChanged(TENANT)), "The id of a session that changed, at most once."],
    ],
  );
}

function errorTable(): string {
  const problems = problemDetails.shape.code.options.map((each) => new Problem(each, "").toJSON());
  return table(
    ["Code", "Status", "Title", "Retryable"],
    problems.map((each) => [
      code(each.code),
      `${each.status}`,
      each.title,
      each.retryable ? "yes" : "",
    ]),
  );
}

function streamTable(): string {
  const held = [
    { ...catalogueStream, events: "All but those of executions" },
    { ...executionStream, events: "`SkillExecution…`" },
  ];
  return table(
    ["Stream", "Events", "Keeps"],
    held.map(({ name, events, maxMessages }) => [
      code(name),
      events,
      maxMessages ? `The newest ${maxMessages.toLocaleString("en")}` : "Everything",
    ]),
  );
}

function operationTables(): string {
  const all = Object.values(operations);
  const services = [...new Set(all.map(({ service }) => service))];
  return services
    .map((service) => {
      const rows = all
        .filter((operation) => operation.service === service)
        .map(({ name, scope, summary }) => [code(`${service}.${name}`), scope, summary]);
      return `### ${service}\n\n${table(["Subject", "Scope", "Does"], rows)}`;
    })
    .join("\n\n");
}

function eventSection([type, declaration]: [string, EventDeclaration]): string {
  const { summary, schemaVersion, data } = declaration;
  // The relay leaves out a token's hash.
  const published = type in accessEvents && "hash" in data.shape ? data.omit({ hash: true }) : data;
  const shape = notation(z.toJSONSchema(published));
  return `### ${type}\n\n${summary} Schema version ${schemaVersion}.\n\n\`\`\`text\n${shape}\n\`\`\``;
}
