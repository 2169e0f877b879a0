import { EventStoreDBClient, type JSONEventData } from "@eventstore/db-client";
import { StreamsClient } from "@eventstore/db-client/generated/streams_grpc_pb.js";
import type { ReadReq, ReadResp } from "@eventstore/db-client/generated/streams_pb.js";
import { Problem } from "@skillplane/contracts";
import { translate } from "./errors.ts";

export type RecordedEvent = ReadResp.ReadEvent.RecordedEvent;

/** A follower node may lag, and a command must see every write that was acknowledged. */
const ON_LEADER = { requiresLeader: true };

/**
 * The client's `readAll` takes no filter, though the server does. Reads therefore go through the
 * members that its own methods use, and its version is pinned.
 */
interface ClientInternals {
  execute: EventStoreDBClient["execute"];
  callArguments: EventStoreDBClient["callArguments"];
  supports: EventStoreDBClient["supports"];
}

/** Opens on first use, reconnects by itself, and never keeps an idle process alive. */
export class Connection {
  readonly #client: EventStoreDBClient;
  readonly #internals: ClientInternals;

  constructor(url: string) {
    this.#client = clientFor(url);
    this.#internals = this.#client as unknown as ClientInternals;
    // Keeps to the plain Append call, so that every server and the tests' fake get the same one.
    this.#internals.supports = async () => false;
  }

  /** False if the stream is at another version. The server answers a repeat as it did the first. */
  async append(stream: string, expectedVersion: number, events: JSONEventData[]): Promise<boolean> {
    const expectedRevision = expectedVersion === 0 ? "no_stream" : BigInt(expectedVersion - 1);
    try {
      const options = { expectedRevision, ...ON_LEADER } as const;
      return (await this.#client.appendToStream(stream, events, options)).success;
    } catch (error) {
      if ((error as { type?: string }).type === "wrong-expected-version") return false;
      throw translate(error);
    }
  }

  /** Hands each event to `take`, until that returns false. */
  async read(request: ReadReq, take: (event: RecordedEvent) => boolean): Promise<void> {
    const { execute, callArguments } = this.#internals;
    // A long scan is no failure. Keep-alive pings notice a server that is gone.
    const options = callArguments(ON_LEADER, { deadline: Number.POSITIVE_INFINITY });
    try {
      await execute(StreamsClient, "read", async (streams) => {
        const call = streams.read(request, ...options);
        try {
          for await (const response of call as AsyncIterable<ReadResp>) {
            const event = response.getEvent()?.getEvent();
            if (event && !take(event)) return;
          }
        } finally {
          call.on("error", ignoreCancellation).cancel();
        }
      });
    } catch (error) {
      throw translate(error);
    }
  }
}

function clientFor(url: string): EventStoreDBClient {
  try {
    // KurrentDB is EventStoreDB's new name. Only the scheme differs.
    return EventStoreDBClient.connectionString(url.replace(/^kurrentdb/, "esdb"));
  } catch {
    // The parser's own message quotes the URL, which may hold a password.
    throw new Problem(
      "invalid_input",
      "EVENTSTORE_URL: must look like esdb://user:password@host:2113?tls=true, and any " +
        "certificate file that it names must exist.",
    );
  }
}

function ignoreCancellation(): void {}
