import shared from "@eventstore/db-client/generated/shared_pb.js";
import streams, { type ReadReq } from "@eventstore/db-client/generated/streams_pb.js";

const { Empty, StreamIdentifier } = shared;
const { Options } = streams.ReadReq;

/** How many records the server looks at in one step of a filtered read. */
const SEARCH_WINDOW = 4096;

/** A stream's events from a revision on. Revisions count from 0. */
export function streamRequest(stream: string, revision: number, count: number): ReadReq {
  const from = new Options.StreamOptions()
    .setStreamIdentifier(new StreamIdentifier().setStreamName(Buffer.from(stream)))
    .setRevision(String(revision));
  return request(new Options().setStream(from).setNoFilter(new Empty()), count);
}

/** The last record of `$all`, whoever wrote it. */
export function lastRecordRequest(): ReadReq {
  const options = new Options()
    .setAll(new Options.AllOptions().setEnd(new Empty()))
    .setReadDirection(Options.ReadDirection.BACKWARDS)
    .setNoFilter(new Empty());
  return request(options, 1);
}

/** The record of `$all` at a commit position, whoever wrote it. */
export function recordRequest(commit: string): ReadReq {
  return request(new Options().setAll(allFrom(commit)).setNoFilter(new Empty()), 1);
}

/** `$all` from a commit position on, that one included, for streams that start with a prefix. */
export function filteredRequest(commit: string, prefixes: string[], count: number): ReadReq {
  const filter = new Options.FilterOptions()
    .setStreamIdentifier(new Options.FilterOptions.Expression().setPrefixList(prefixes))
    .setMax(SEARCH_WINDOW);
  return request(new Options().setAll(allFrom(commit)).setFilter(filter), count);
}

function allFrom(commit: string): ReadReq.Options.AllOptions {
  const position = new Options.Position().setCommitPosition(commit).setPreparePosition(commit);
  return new Options.AllOptions().setPosition(position);
}

function request(options: ReadReq.Options, count: number): ReadReq {
  options.setCount(String(count)).setUuidOption(new Options.UUIDOption().setString(new Empty()));
  return new streams.ReadReq().setOptions(options);
}
