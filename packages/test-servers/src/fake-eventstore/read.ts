import streams, {
  type ReadReq,
  type ReadResp,
} from "@eventstore/db-client/generated/streams_pb.js";
import { status } from "@grpc/grpc-js";
import type { LogRecord, TransactionLog } from "./transaction-log.ts";
import { eventResponse, nameOf } from "./wire.ts";

const { BACKWARDS } = streams.ReadReq.Options.ReadDirection;

/** Answers a Read call: a stream forwards, `$all` forwards, or `$all` backwards from its end. */
export function* read(log: TransactionLog, request: ReadReq): Generator<ReadResp> {
  const options = request.getOptions();
  if (!options?.hasUuidOption() || !options.hasCount()) throw refusal("Options are missing.");
  if (!options.hasFilter() && !options.hasNoFilter()) throw refusal("Say whether to filter.");

  const identifier = options.getStream()?.getStreamIdentifier();
  if (identifier && log.stream(nameOf(identifier)).length === 0) {
    const notFound = new streams.ReadResp.StreamNotFound().setStreamIdentifier(identifier);
    yield new streams.ReadResp().setStreamNotFound(notFound);
    return;
  }
  const records = identifier
    ? log.stream(nameOf(identifier)).slice(Number(options.getStream()?.getRevision()))
    : readAll(log, options);
  for (const record of records.slice(0, Number(options.getCount()))) yield eventResponse(record);
}

function readAll({ all }: TransactionLog, options: ReadReq.Options): LogRecord[] {
  if (options.getReadDirection() === BACKWARDS) {
    if (!options.getAll()?.hasEnd()) throw refusal("The fake reads backwards only from the end.");
    return all.slice(-Number(options.getCount())).reverse();
  }

  // A forward read includes the record at its position, and must start on a record's boundary.
  const from = Number(options.getAll()?.getPosition()?.getCommitPosition() ?? 0);
  const start = from === 0 ? 0 : all.findLastIndex(({ position }) => position === from);
  if (start < 0) throw refusal("No record starts at that position.");
  const filter = options.getFilter();
  if (filter && !filter.hasMax() && !filter.hasCount()) throw refusal("A filter needs a window.");
  const prefixes = filter?.getStreamIdentifier()?.getPrefixList() ?? [];
  const matches = ({ stream }: LogRecord): boolean =>
    prefixes.length === 0 || prefixes.some((prefix) => stream.startsWith(prefix));
  return all.slice(start).filter(matches);
}

function refusal(message: string): Error {
  return Object.assign(new Error(message), { code: status.INVALID_ARGUMENT });
}
