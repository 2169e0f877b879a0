import { Readable, type Writable } from "node:stream";
import { promisify } from "node:util";
import {
  type IStreamsServer,
  StreamsService,
} from "@eventstore/db-client/generated/streams_grpc_pb.js";
import type { AppendReq } from "@eventstore/db-client/generated/streams_pb.js";
import { Server, ServerCredentials } from "@grpc/grpc-js";
import type { RunningServer } from "../recipe.ts";
import { append } from "./append.ts";
import { read } from "./read.ts";
import { TransactionLog } from "./transaction-log.ts";

const host = "127.0.0.1";

export interface FakeEventStore extends RunningServer {
  /** Returns a function that puts the data back to what it is now, as restoring a backup does. */
  backUp(): () => void;
}

/**
 * Speaks EventStoreDB's Append and Read over gRPC, as one node without TLS or users. It follows the
 * server's `Streams.Append`, `Streams.Read`, `IndexWriter` and `AllReader`.
 */
export async function startFake(): Promise<FakeEventStore> {
  let log = new TransactionLog();
  let server: Server;

  function listen(port: number): Promise<number> {
    server = new Server();
    server.addService(
      StreamsService,
      handlers(() => log),
    );
    const bind = promisify(server.bindAsync.bind(server));
    return bind(`${host}:${port}`, ServerCredentials.createInsecure());
  }

  const port = await listen(0);
  const kill = async (): Promise<void> => server.forceShutdown();
  return {
    host,
    port,
    kill,
    stop: kill,
    backUp(): () => void {
      const backup = log.copy();
      return () => {
        log = backup.copy();
      };
    },
    async restart({ wipe = false } = {}): Promise<void> {
      await kill();
      if (wipe) log = new TransactionLog();
      await listen(port);
    },
  };
}

function handlers(log: () => TransactionLog): Pick<IStreamsServer, "append" | "read"> {
  return {
    append(call, reply): void {
      const requests: AppendReq[] = [];
      call.on("data", (request) => requests.push(request));
      call.on("end", () => call.cancelled || append(log(), requests, reply));
    },
    read(call): void {
      Readable.from(read(log(), call.request))
        .on("error", (error) => call.emit("error", error))
        .pipe(call as Writable);
    },
  };
}
