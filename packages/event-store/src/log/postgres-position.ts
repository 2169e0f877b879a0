import { type Position, START } from "./event-log.ts";
import { positionAt, splitPosition } from "./position.ts";
import { foreignPosition } from "./refusals.ts";

const DIGITS = 16;
const wellFormed = new RegExp(`^\\d{${DIGITS}}$`);

/** Pads a row's number, so that positions sort as strings. */
export function toPosition(rowNumber: string, eventId: string): Position {
  return positionAt(rowNumber.padStart(DIGITS, "0"), eventId);
}

export function toRowNumber(position: Position): string {
  if (position === START) return "0";
  const { offset } = splitPosition(position);
  if (wellFormed.test(offset)) return offset;
  throw foreignPosition();
}
