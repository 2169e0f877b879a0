// Joins a tenant's catalogue to the selector's index, and keeps both current from events. The
// selection and calibration services both use it. Start at `IndexedCatalogue`.

export * from "./cards.ts";
export * from "./indexed-catalogue.ts";
export * from "./indexed-version-set.ts";
export * from "./source.ts";
