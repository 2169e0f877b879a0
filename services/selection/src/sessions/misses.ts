import {
  type LikelyMiss,
  type ListedSelection,
  operations,
  type SelectionRecord,
} from "@skillplane/contracts";
import { type Caller, type Platform, within } from "@skillplane/service-kit";
import type { LiveIndex } from "../live/live-index.ts";
import { TURN_WAIT_MS } from "../selecting/selectable-versions.ts";
import { LISTED_COLUMNS, listed, recordsOf } from "./listing.ts";
import { missesShownByLoad, missesShownByNaming, newlyNamed, reportable } from "./miss-rules.ts";
import { afterLoad, type Session, type SkillVersion } from "./session.ts";
import type { Sessions } from "./sessions.ts";
import type { SessionDatabase } from "./tables.ts";

interface MissedTurn {
  turn: ListedSelection;
  misses: LikelyMiss[];
}

/**
 * Notices what a session's model loads and its user names. A likely miss is noted on its turn's
 * record, counted, and reported to calibration if the record kept the message.
 */
export class Misses {
  readonly #platform: Platform;
  readonly #live: LiveIndex;
  readonly #sessions: Sessions;
  readonly #db: SessionDatabase;

  constructor(platform: Platform, live: LiveIndex, sessions: Sessions) {
    this.#platform = platform;
    this.#live = live;
    this.#sessions = sessions;
    this.#db = platform.store.db.withTables();
  }

  /** Waits briefly for the session, so that its next turn carries the skill. It never rejects. */
  async noticeLoad(caller: Caller, session: string, skill: SkillVersion): Promise<void> {
    await within(TURN_WAIT_MS, this.#recordLoad(caller, session, skill)).catch((err: unknown) =>
      this.#platform.logger.warn({ err, trace: caller.trace }, "could not record a load"),
    );
  }

  /** Call it once the turn is recorded. Any work is done in the background. */
  noticeTurn(caller: Caller, before: Session, record: SelectionRecord): void {
    const named = newlyNamed(before, record).filter((skill) => this.#isScored(caller, skill));
    if (named.length === 0) return;
    const judge = (turn: ListedSelection): LikelyMiss[] =>
      missesShownByNaming(turn, named, record.time);
    this.#inBackground(caller, this.#noteOnLastTurn(caller, record.session, judge, record.id));
  }

  async #recordLoad(caller: Caller, session: string, skill: SkillVersion): Promise<void> {
    let isNew = false;
    await this.#sessions.update(caller.tenant, session, (before) => {
      const after = afterLoad(before, skill);
      isNew = after !== undefined;
      return after ?? before;
    });
    if (!isNew) return;
    this.#platform.selectionCounts.addOne(caller.tenant, "loads", skill);
    if (!this.#isScored(caller, skill)) return;
    await this.#noteOnLastTurn(caller, session, (turn) => missesShownByLoad(turn, skill));
  }

  /** Scoring cannot miss a skill that is selected only when named. */
  #isScored({ tenant }: Caller, { name }: SkillVersion): boolean {
    return this.#live.of(tenant).index.get(name)?.implicit !== false;
  }

  /** Judges the session's last turn, or the last one before the record `beforeId`. */
  async #noteOnLastTurn(
    caller: Caller,
    session: string,
    judge: (turn: ListedSelection) => LikelyMiss[],
    beforeId?: string,
  ): Promise<void> {
    const missed = await this.#db
      .transaction()
      .execute(async (tx): Promise<MissedTurn | undefined> => {
        let turns = recordsOf(tx, this.#platform.config, caller.tenant).where(
          "session",
          "=",
          session,
        );
        if (beforeId) {
          const later = tx
            .selectFrom("selection.records")
            .select("number")
            .where("id", "=", beforeId);
          turns = turns.where("number", "<", later);
        }
        const last = turns.select(LISTED_COLUMNS).orderBy("number", "desc").limit(1);
        const row = await last.forUpdate().executeTakeFirst();
        if (!row) return undefined;
        const turn = listed(row);
        const misses = judge(turn);
        if (misses.length === 0) return undefined;

        const outcome = misses.some(({ by }) => by === "model") ? "recovered" : turn.outcome;
        await tx
          .updateTable("selection.records")
          .set({ outcome, misses: JSON.stringify([...turn.misses, ...misses]) })
          .where("id", "=", turn.id)
          .execute();
        return { turn, misses };
      });
    if (!missed) return;

    for (const miss of missed.misses) {
      this.#platform.selectionCounts.addOne(caller.tenant, "misses", miss);
    }
    this.#inBackground(caller, this.#report(caller, missed));
  }

  async #report(caller: Caller, { turn, misses }: MissedTurn): Promise<void> {
    const { id, session } = turn;
    const message = reportable(turn);
    if (message === undefined) return;
    try {
      for (const { name } of misses) {
        await this.#platform.call(operations.reportMiss, { session, name, message }, caller);
      }
    } finally {
      // An erasure that ran while the report was on its way did not find it.
      if (!(await this.#keepsMessage(id))) {
        await this.#platform.call(operations.eraseMisses, { session }, caller);
      }
    }
  }

  async #keepsMessage(id: string): Promise<boolean> {
    const query = this.#db.selectFrom("selection.records").select("record").where("id", "=", id);
    return (await query.executeTakeFirst())?.record.message !== undefined;
  }

  #inBackground({ trace }: Caller, work: Promise<void>): void {
    work.catch((err: unknown) =>
      this.#platform.logger.warn({ err, trace }, "could not report a likely miss"),
    );
  }
}
