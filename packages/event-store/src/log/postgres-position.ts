import { type Position, START } from "./event-log.ts";
import { foreignPosition } from "./refusals.ts";

const DIGITS = 16;
const wellFormed = new RegExp(`^\\d{${DIGITS}}$`);

/** Pads a row's number, so that positions sort as strings. */
export function toPosition(rowNumber: string): Position {
  return rowNumber.padStart(DIGITS, "0");
}

export function toRowNumber(position: Position): string {
  if (position === START) return "0";
  if (wellFormed.test(position)) return position;
  throw foreignPosition();
}
