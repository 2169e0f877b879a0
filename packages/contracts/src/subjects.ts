/** Events about tokens and tenants go to this name, which no tenant can have. */
export const SYSTEM_TENANT = "_system";

/** Pass `*` for a part to get a pattern. */
export const subjects = {
  request: (tenant: string, service: string, name: string): string =>
    `skillplane.${tenant}.${service}.${name}`,
  event: (tenant: string, type: string): string => `skillplane.${tenant}.events.${type}`,
  /** Carries the id of a session whose skills area changed. */
  sessionChanged: (tenant: string): string => `skillplane.${tenant}.notices.session`,
};

export function parseSubject(subject: string): { tenant: string; name: string } {
  const [, tenant = "", , name = ""] = subject.split(".");
  return { tenant, name };
}
