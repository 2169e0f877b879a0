import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@skillplane/client";
import { isProblem, type SelectReply } from "@skillplane/contracts";
import { Dice } from "../support/dice.ts";
import { type Request, type Turn, type Workload, workloads } from "./workloads.ts";

/** Users give up early and retry, so that many a write is sent again while it is under way. */
const SHORT_TIMEOUT_MS = 1000;
const LONG_TIMEOUT_MS = 20_000;
const RETRY_MS = 100;
const GIVE_UP_MS = 90_000;

export interface Write {
  workload: string;
  key: string;
  made: string;
  /** When the attempt that was answered began, and how many there were. */
  sentAt: number;
  attempts: number;
  sendAgain(): Promise<string>;
}

interface Wrong {
  text: string;
  /** If something was not found, the write that the same turn had made before. */
  missed?: Write | undefined;
}

/** The users during one fault, and all that they were told. */
export class Load {
  readonly session: string;
  readonly writes: Write[] = [];
  readonly selections: { message: string; reply: SelectReply }[] = [];
  /** Failures that no outage excuses. */
  readonly wrongs: Wrong[] = [];
  readonly #turns = new Map<string, number>();
  readonly #refusals = new Set<string>();
  readonly #stopping = new AbortController();
  readonly #users: Promise<void>[];

  /** A workload that is `spared` must not see a single request fail. */
  constructor(
    name: string,
    readonly nextClient: () => Promise<Client>,
    readonly spared: readonly Workload[],
  ) {
    this.session = name;
    this.#users = workloads.map((workload, index) => this.#user(workload, `${name}-${index}`));
  }

  /** Resolves once a workload has finished this many more turns. */
  goesOn(workload: string, turns: number) {
    const taken = () => this.#turns.get(workload) ?? 0;
    const goal = taken() + turns;
    return this.#until(() => taken() >= goal, `The ${workload} stood still.`);
  }

  /** Resolves once a request has got a retryable refusal that names this cause. */
  isTold(cause: string) {
    const hasHeard = () => [...this.#refusals].some((refusal) => refusal.includes(cause));
    return this.#until(hasHeard, `No refusal said "${cause}".`);
  }

  /** Resolves once every turn that was begun has had its answer. */
  async stop() {
    this.#stopping.abort();
    await Promise.all(this.#users);
  }

  async #until(holds: () => boolean, failure: string) {
    const deadline = Date.now() + GIVE_UP_MS;
    while (!holds()) {
      if (Date.now() > deadline) {
        throw new Error(`${failure} ${this.wrongs.map(({ text }) => text)}`);
      }
      await sleep(20);
    }
  }

  async #user(workload: Workload, user: string) {
    const { signal } = this.#stopping;
    const dice = new Dice(user);
    for (let number = 1; !signal.aborted; number++) {
      const key = `${user}-${number}`;
      try {
        await workload.run(this.#turn(workload, dice, key));
        this.#turns.set(workload.name, (this.#turns.get(workload.name) ?? 0) + 1);
      } catch (error) {
        const earlier = this.writes.find((write) => write.key === key);
        const missed = isProblem(error, "not_found") ? earlier : undefined;
        this.wrongs.push({ text: `${workload.name} gave up: ${error}`, missed });
      }
      await sleep(dice.between(0, 2 * workload.pauseMs), undefined, { signal }).catch(() => {});
    }
  }

  #turn(workload: Workload, dice: Dice, key: string): Turn {
    return {
      dice,
      key,
      session: this.session,
      read: (request) => this.#untilAnswered(workload, request),
      write: async (key, request) => {
        let [sentAt, attempts] = [0, 0];
        const attempt: Request<string> = (client, options) => {
          sentAt = performance.now();
          attempts++;
          return request(client, options);
        };
        const send = () => this.#untilAnswered(workload, attempt, key);
        const made = await send();
        this.writes.push({ workload: workload.name, key, made, sentAt, attempts, sendAgain: send });
        return made;
      },
      saw: (message, reply) => this.selections.push({ message, reply }),
    };
  }

  async #untilAnswered<T>(workload: Workload, request: Request<T>, idempotencyKey?: string) {
    const isSpared = this.spared.includes(workload);
    const deadline = Date.now() + GIVE_UP_MS;
    let timeoutMs = isSpared ? LONG_TIMEOUT_MS : SHORT_TIMEOUT_MS;
    for (;;) {
      try {
        return await request(await this.nextClient(), { idempotencyKey, timeoutMs });
      } catch (error) {
        if (!isProblem(error) || !error.retryable || Date.now() > deadline) throw error;
        this.#refusals.add(error.message);
        if (isSpared && error.status >= 500) {
          this.wrongs.push({ text: `${workload.name}: ${error}` });
        }
        if (error.code === "timeout") timeoutMs = Math.min(timeoutMs + 500, LONG_TIMEOUT_MS);
        await sleep(RETRY_MS);
      }
    }
  }
}
