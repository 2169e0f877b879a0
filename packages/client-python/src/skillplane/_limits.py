"""Cuts what an end user sends down to the server's limits, so that no turn is refused for it."""

from .types import Attachment, SelectRequest

_MESSAGE_BYTES = 256 * 1024
# A character takes up to four bytes, so both ends together fit.
_END_CHARACTERS = 32_000
_ATTACHMENTS = 100
_NAME_CHARACTERS = 256
_TYPE_CHARACTERS = 128


def within_limits(request: SelectRequest) -> SelectRequest:
    cut = request.copy()
    message = request["message"]
    if len(message.encode("utf-8", "surrogatepass")) > _MESSAGE_BYTES:
        # What the user asks stands before a paste, or after it.
        cut["message"] = f"{message[:_END_CHARACTERS]}\n{message[-_END_CHARACTERS:]}"
    if attachments := request.get("attachments"):
        cut["attachments"] = [_shortened(each) for each in attachments[:_ATTACHMENTS]]
    return cut


def _shortened(attachment: Attachment) -> Attachment:
    short = attachment.copy()
    # The end of a name has its extension.
    short["name"] = attachment["name"][-_NAME_CHARACTERS:]
    if media_type := attachment.get("type"):
        short["type"] = media_type[:_TYPE_CHARACTERS]
    return short
