import { hash } from "node:crypto";
import type { Vector } from "../model/identity.ts";

/** Keeps one model's vectors, by tenant and by the digest of their text. */
export interface VectorStore {
  /** Leaves out what it does not have. */
  read(tenant: string, digests: string[]): Promise<Map<string, Vector>>;
  /** Where a vector is stored already, that one stays. Returns what is stored now. */
  write(tenant: string, vectors: Map<string, Vector>): Promise<Map<string, Vector>>;
}

export function digestOf(text: string): string {
  return hash("sha256", text);
}
