import type { Skill, Version } from "@skillplane/catalogue";
import { type FileEntry, formatBytes, Problem } from "@skillplane/contracts";

type File = Pick<FileEntry, "digest" | "size">;

const MiB = 1024 * 1024;

/** The distinct files of one tenant's versions, stored or reserved, with reference counts. */
class Usage {
  bytes = 0;
  readonly #holders = new Map<string, number>();

  bytesNewIn(files: readonly File[]): number {
    const sizes = new Map(files.map(({ digest, size }) => [digest, size]));
    return [...sizes].reduce(
      (sum, [digest, size]) => sum + (this.#holders.has(digest) ? 0 : size),
      0,
    );
  }

  add(files: readonly File[]): void {
    for (const { digest, size } of files) {
      const holders = this.#holders.get(digest) ?? 0;
      if (holders === 0) this.bytes += size;
      this.#holders.set(digest, holders + 1);
    }
  }

  remove(files: readonly File[]): void {
    for (const { digest, size } of files) {
      const holders = (this.#holders.get(digest) ?? 0) - 1;
      if (holders === 0) this.bytes -= size;
      if (holders > 0) this.#holders.set(digest, holders);
      else this.#holders.delete(digest);
    }
  }
}

/**
 * Limits the bytes of each tenant's files. Like the store, it counts a file once however many
 * versions hold it, and not at all once they are all purged.
 */
export class StorageQuota {
  readonly #limitMiB: number;
  readonly #byTenant = new Map<string, Usage>();

  constructor(limitMiB: number) {
    this.#limitMiB = limitMiB;
  }

  /** Updates the usage for one change to a skill. Unchanged versions are the same objects in both. */
  observe(tenant: string, before: Skill | undefined, after: Skill | undefined): void {
    const usage = this.#usageOf(tenant);
    for (const [index, version] of after?.versions.entries() ?? []) {
      const previous = before?.versions[index];
      if (version === previous) continue;
      usage.add(storedFiles(version));
      usage.remove(storedFiles(previous));
    }
  }

  /** Files that the tenant already has always fit, so one that is past its limit can roll back. */
  fits(tenant: string, files: readonly File[]): boolean {
    const usage = this.#usageOf(tenant);
    const added = usage.bytesNewIn(files);
    return added === 0 || usage.bytes + added <= this.#limitMiB * MiB;
  }

  check(tenant: string, name: string, files: readonly File[]): void {
    if (this.fits(tenant, files)) return;
    const usage = this.#usageOf(tenant);
    const added = usage.bytesNewIn(files);
    throw new Problem(
      "limit_exceeded",
      `"${name}" adds ${formatBytes(added)} of files to the tenant's ${formatBytes(usage.bytes)}, ` +
        `which is past its limit of ${this.#limitMiB} MiB (SKILLPLANE_MAX_STORAGE_MIB). ` +
        "Free some with `skillplane purge`, or raise the limit.",
      { name },
    );
  }

  /** Reserves room for a write in progress, and returns a function that releases it. */
  reserve(tenant: string, name: string, files: readonly File[]): () => void {
    this.check(tenant, name, files);
    const usage = this.#usageOf(tenant);
    usage.add(files);
    return () => usage.remove(files);
  }

  #usageOf(tenant: string): Usage {
    const usage = this.#byTenant.get(tenant) ?? new Usage();
    this.#byTenant.set(tenant, usage);
    return usage;
  }
}

function storedFiles(version: Version | undefined): readonly File[] {
  return version && !version.purged ? version.files : [];
}
