import { isOutage, type Operations, type Output } from "@skillplane/contracts";
import type { Methods } from "../methods.ts";
import { TIMEOUT_MS } from "./reporter.ts";

const CACHE_SIZE = 256;

type Loaded = Output<Operations["loadSkill"]>;

/** The instructions of the versions that a client ran last. A version never changes. */
export class Instructions {
  readonly #methods: Methods;
  readonly #byVersion = new Map<string, Promise<Loaded | undefined>>();
  readonly #lastByRequest = new Map<string, Loaded>();

  constructor(methods: Methods) {
    this.#methods = methods;
  }

  /** Undefined in an outage. `request` names what the caller asked for, and `ref` what it got. */
  async load(request: string, ref: string): Promise<Loaded | undefined> {
    const loading = this.#byVersion.get(ref) ?? this.#fetch(ref);
    remember(this.#byVersion, ref, loading);
    const loaded = await loading;
    if (loaded) remember(this.#lastByRequest, request, loaded);
    return loaded;
  }

  lastKnown(request: string): Loaded | undefined {
    return this.#lastByRequest.get(request);
  }

  async #fetch(ref: string): Promise<Loaded | undefined> {
    try {
      return await this.#methods.loadSkill({ ref }, { timeoutMs: TIMEOUT_MS });
    } catch (error) {
      this.#byVersion.delete(ref);
      if (isOutage(error)) return undefined;
      throw error;
    }
  }
}

function remember<Value>(memory: Map<string, Value>, key: string, value: Value): void {
  memory.delete(key);
  memory.set(key, value);
  const [oldest = key] = memory.keys();
  if (memory.size > CACHE_SIZE) memory.delete(oldest);
}
