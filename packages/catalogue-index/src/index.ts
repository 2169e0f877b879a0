export * from "./cards.ts";
export * from "./indexed-catalogue.ts";
export * from "./indexed-lineup.ts";
export * from "./lineups.ts";
export * from "./source.ts";
