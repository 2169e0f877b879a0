import shared from "@eventstore/db-client/generated/shared_pb.js";
import streams, {
  type AppendReq,
  type AppendResp,
} from "@eventstore/db-client/generated/streams_pb.js";
import { Metadata, type sendUnaryData, status } from "@grpc/grpc-js";
import type { Proposal, TransactionLog } from "./transaction-log.ts";
import { nameOf } from "./wire.ts";

/** The server's default `MaxAppendSize`. */
const MAX_APPEND_BYTES = 1024 * 1024;

/** Answers an Append call, whose first message holds the options and the others an event each. */
export function append(
  log: TransactionLog,
  [first, ...rest]: AppendReq[],
  reply: sendUnaryData<AppendResp>,
): void {
  const options = first?.getOptions();
  const proposals = rest.flatMap((request) => request.getProposedMessage() ?? []).map(toProposal);
  if (!options || !(options.hasNoStream() || options.hasRevision()) || proposals.length === 0) {
    reply({ code: status.UNIMPLEMENTED, details: "The fake needs events and a revision." });
  } else if (sizeOf(proposals) > MAX_APPEND_BYTES) {
    const metadata = new Metadata();
    metadata.set("exception", "maximum-append-size-exceeded");
    metadata.set("maximum-append-size", String(MAX_APPEND_BYTES));
    reply({ code: status.INVALID_ARGUMENT, details: "The append is too large.", metadata });
  } else {
    reply(null, commit(log, options, proposals));
  }
}

function commit(log: TransactionLog, options: AppendReq.Options, events: Proposal[]): AppendResp {
  const { AppendResp } = streams;
  const stream = nameOf(options.getStreamIdentifier());
  const expected = options.hasNoStream() ? -1 : Number(options.getRevision());
  const last = log.append(stream, expected, events);
  if (last) {
    const at = String(last.position);
    const position = new AppendResp.Position().setCommitPosition(at).setPreparePosition(at);
    const success = new AppendResp.Success().setCurrentRevision(String(last.revision));
    return new AppendResp().setSuccess(success.setPosition(position));
  }

  const wrong = new AppendResp.WrongExpectedVersion();
  const current = log.stream(stream).length - 1;
  if (expected < 0) wrong.setExpectedNoStream(new shared.Empty());
  else wrong.setExpectedRevision(String(expected));
  if (current < 0) wrong.setCurrentNoStream(new shared.Empty());
  else wrong.setCurrentRevision(String(current));
  return new AppendResp().setWrongExpectedVersion(wrong);
}

function toProposal(message: AppendReq.ProposedMessage): Proposal {
  return {
    id: message.getId()?.getString() as string,
    type: message.getMetadataMap().get("type") as string,
    contentType: message.getMetadataMap().get("content-type") as string,
    data: message.getData_asU8(),
    metadata: message.getCustomMetadata_asU8(),
  };
}

/** The server counts a type's name in UTF-16. */
function sizeOf(proposals: Proposal[]): number {
  return proposals.reduce(
    (sum, { type, data, metadata }) => sum + 2 * type.length + data.length + metadata.length,
    0,
  );
}
