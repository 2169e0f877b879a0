import type { Resolved } from "@skillplane/catalogue";
import type { IndexedCatalogue } from "@skillplane/catalogue-index";
import { isProblem } from "@skillplane/contracts";
import { MAX_DELAY_MS, NoVector, whyNotReady } from "@skillplane/encoder";
import { isUnavailable } from "@skillplane/event-store";
import { messageTexts, type Query, type Vector } from "@skillplane/selector";
import { type Platform, within } from "@skillplane/service-kit";
import { QueryVectors, VECTORS_PENDING } from "./query-vectors.ts";
import { SkillVectors } from "./skill-vectors.ts";

const RETRY_MS = 1000;
/** More skills than this cannot be encoded within a request's wait. */
const MOST_AWAITED_SKILLS = 100;
/** A replay waits this long for the message's vectors, and again for the skills'. */
const REPLAY_WAIT_MS = 45_000;

type VectorServices = Pick<Platform, "encoder" | "vectors" | "lifecycle" | "logger">;

/** Gives selections their vectors. With the encoder turned off it gives none, and does nothing. */
export class VectorProvider {
  readonly #services: VectorServices;
  readonly #isOff: boolean;
  readonly #followed = new Map<IndexedCatalogue, SkillVectors>();
  readonly #ofPast = new WeakMap<IndexedCatalogue, SkillVectors>();

  constructor(services: VectorServices) {
    const { encoder, lifecycle } = services;
    this.#services = services;
    this.#isOff = encoder.status.state === "off";
    if (this.#isOff) return;
    lifecycle.onStop(encoder.onChange(() => this.#retry()));
    lifecycle.every(RETRY_MS, "fetch skills' vectors", async () => this.#retry());
  }

  /** From now on, keeps the vectors of a live catalogue's index in memory. */
  follow(indexed: IndexedCatalogue): void {
    if (!this.#isOff) this.#follow(indexed);
  }

  /** Encodes gated versions in the background, so that their vectors are ready on release. */
  prepare(indexed: IndexedCatalogue, versions: readonly Resolved[]): void {
    const skills = this.#followed.get(indexed);
    if (!skills || versions.length === 0) return;
    indexed.loadAll(versions).then(
      (loaded) => skills.fetch(loaded),
      (error) => this.#logFailure(error),
    );
  }

  /** For an end user who is waiting. It starts encoding the message at once. */
  forRequest(indexed: IndexedCatalogue, query: Query): QueryVectors | undefined {
    if (this.#isOff) return undefined;
    const { encoder } = this.#services;
    const skills = this.#follow(indexed);
    // After a bulk write, answer from words at once. The delay gives cached vectors time to load.
    const isBacklogged =
      encoder.status.state === "ready" &&
      skills.pendingCount > MOST_AWAITED_SKILLS &&
      skills.pendingMs > MAX_DELAY_MS;
    const encoding = isBacklogged
      ? Promise.resolve(VECTORS_PENDING)
      : this.#encode(query, (text) => encoder.encodeMessage(indexed.tenant, text));
    return new QueryVectors(skills, encoding, MAX_DELAY_MS);
  }

  /** Unlike a request, a replay waits for a busy encoder. Its catalogue may be a past one. */
  forReplay(indexed: IndexedCatalogue, query: Query): QueryVectors | undefined {
    if (this.#isOff) return undefined;
    const encoding = this.#encode(query, (text) =>
      within(REPLAY_WAIT_MS, this.#services.encoder.encode(indexed.tenant, text)),
    );
    const skills = this.#followed.get(indexed) ?? this.#vectorsOfPast(indexed);
    return new QueryVectors(skills, encoding, REPLAY_WAIT_MS);
  }

  #vectorsOfPast(indexed: IndexedCatalogue): SkillVectors {
    const skills = this.#ofPast.get(indexed) ?? this.#createSkillVectors(indexed);
    this.#ofPast.set(indexed, skills);
    return skills;
  }

  async #encode(
    query: Query,
    encode: (text: string) => Promise<Vector>,
  ): Promise<Map<string, Vector> | NoVector> {
    try {
      // Shortest first. On a slow processor, a text behind a long paste would be refused as late.
      const texts = messageTexts(query).toSorted((a, b) => a.length - b.length);
      const entries = texts.map(async (text) => [text, await encode(text)] as const);
      return new Map(await Promise.all(entries));
    } catch (error) {
      if (error instanceof NoVector) return error;
      this.#logFailure(error);
      return whyNotReady(this.#services.encoder.status);
    }
  }

  #follow(indexed: IndexedCatalogue): SkillVectors {
    const known = this.#followed.get(indexed);
    if (known) return known;
    const skills = this.#createSkillVectors(indexed);
    this.#followed.set(indexed, skills);
    void skills.fetch();
    return skills;
  }

  #createSkillVectors(indexed: IndexedCatalogue): SkillVectors {
    return new SkillVectors(indexed, {
      fetch: (texts) => this.#services.vectors.get(indexed.tenant, texts),
      onFailure: (error) => this.#logFailure(error),
    });
  }

  #retry(): void {
    if (this.#services.encoder.status.state !== "ready") return;
    for (const skills of this.#followed.values()) {
      if (skills.pendingCount > 0) void skills.fetch();
    }
  }

  /** The encoder and the log's followers report their own outages. */
  #logFailure(err: unknown): void {
    if (isProblem(err, "unavailable", "timeout") || isUnavailable(err)) return;
    this.#services.logger.warn({ err }, "could not get vectors");
  }
}
