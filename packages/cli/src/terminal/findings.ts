import type { Finding } from "@skillplane/contracts";

export function describeFinding({ severity, file, line, message, rule }: Finding): string {
  return `${severity}: ${file}${line === undefined ? "" : `:${line}`}: ${message} [${rule}]`;
}
