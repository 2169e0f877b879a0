/** The part of pino's logger that the bus uses. */
export type BusLogger = Record<
  "info" | "warn" | "error",
  (details: object, message: string) => void
>;
