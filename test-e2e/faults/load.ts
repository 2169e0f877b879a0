import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@skillplane/client";
import { isProblem, type SelectReply } from "@skillplane/contracts";
import { Dice } from "./dice.ts";
import { type Request, type Turn, type Workload, workloads } from "./workloads.ts";

/** Users give up early and retry, so that many a write is sent again while it is under way. */
const IMPATIENT_MS = 1000;
const PATIENT_MS = 20_000;
const RETRY_MS = 100;
const GIVE_UP_MS = 90_000;

export interface Write {
  workload: string;
  key: string;
  made: string;
  sendAgain(): Promise<string>;
}

/** The users during one fault, and all that they were told. */
export class Load {
  readonly session: string;
  readonly writes: Write[] = [];
  readonly selections: { message: string; reply: SelectReply }[] = [];
  /** Failures that the fault does not excuse. */
  readonly wrongs: string[] = [];
  readonly #turns = new Map<string, number>();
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
  async goesOn(workload: string, turns: number) {
    const goal = (this.#turns.get(workload) ?? 0) + turns;
    const deadline = Date.now() + GIVE_UP_MS;
    while ((this.#turns.get(workload) ?? 0) < goal) {
      if (Date.now() > deadline) throw new Error(`The ${workload} stood still. ${this.wrongs}`);
      await sleep(20);
    }
  }

  /** Resolves once every turn that was begun has had its answer. */
  async stop() {
    this.#stopping.abort();
    await Promise.all(this.#users);
  }

  async #user(workload: Workload, user: string) {
    const { signal } = this.#stopping;
    const dice = new Dice(user);
    for (let number = 1; !signal.aborted; number++) {
      try {
        await workload.run(this.#turn(workload, dice, `${user}-${number}`));
        this.#turns.set(workload.name, (this.#turns.get(workload.name) ?? 0) + 1);
      } catch (error) {
        this.wrongs.push(`${workload.name} gave up: ${error}`);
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
        const send = () => this.#untilAnswered(workload, request, key);
        const made = await send();
        this.writes.push({ workload: workload.name, key, made, sendAgain: send });
        return made;
      },
      saw: (message, reply) => this.selections.push({ message, reply }),
    };
  }

  async #untilAnswered<T>(workload: Workload, request: Request<T>, idempotencyKey?: string) {
    const isSpared = this.spared.includes(workload);
    const deadline = Date.now() + GIVE_UP_MS;
    let timeoutMs = isSpared ? PATIENT_MS : IMPATIENT_MS;
    for (;;) {
      try {
        return await request(await this.nextClient(), { idempotencyKey, timeoutMs });
      } catch (error) {
        if (!isProblem(error) || !error.retryable || Date.now() > deadline) throw error;
        if (isSpared && error.status >= 500) this.wrongs.push(`${workload.name}: ${error}`);
        if (error.code === "timeout") timeoutMs = Math.min(timeoutMs + 500, PATIENT_MS);
        await sleep(RETRY_MS);
      }
    }
  }
}
