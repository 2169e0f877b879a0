import type { PinnedFile } from "../model/identity.ts";
import type { Hub } from "./settings.ts";

export interface PullOptions {
  folder: string;
  hub: Hub;
  /** With false, the folder is only checked. */
  mayDownload?: boolean;
  onProgress?(bytes: number, totalBytes: number): void;
  signal?: AbortSignal;
  files?: readonly PinnedFile[];
  /** How long the hub may send nothing. */
  stallMs?: number;
}
