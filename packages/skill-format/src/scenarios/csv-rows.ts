import { Problem } from "@skillplane/contracts";
import { CsvError, parse } from "csv-parse/sync";
import { hasLabelKey } from "./label.ts";
import { type Cells, cellsOf, type Row } from "./row.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** A title or notes may stand above the header. */
const HEADER_WITHIN_LINES = 20;

interface Header {
  names: string[];
  delimiter: string;
  line: number;
}

/** A quoted cell may hold line breaks, so a row may take several lines. They count from 1. */
interface CsvRow extends Row {
  firstLine: number;
  lastLine: number;
}

/** The rows below the header, which also tells the delimiter. None, if there is no such header. */
export function csvRows(text: string): { rows: CsvRow[]; isBlank: boolean } {
  // Accept a header with only a label column, so that each row is then refused for having no query.
  const header = findHeader(text, isHeader) ?? findHeader(text, hasLabelKey);
  const rows = header ? rowsBelow(text, header) : [];
  return { rows, isBlank: header !== undefined && rows.length === 0 };
}

function isHeader(cells: Cells): boolean {
  const hasSubject = "message" in cells || "variables" in cells || hasLabelKey(cells);
  return hasSubject && Object.keys(cells).length >= 2;
}

function rowsBelow(text: string, header: Header): CsvRow[] {
  const { names } = header;
  const width = names.findLastIndex((name) => name !== "") + 1;
  const columns = cellsOf(names.map((name, column) => [name, column]));
  const skillColumn = "shouldSelect" in columns ? -1 : Number(columns.expectedSkills ?? -1);
  return recordsBelow(text, header).flatMap(({ record, info }) => {
    const lastLine = header.line + info.lines;
    const location = `line ${lastLine}`;
    if (record.every((cell, column) => cell === names[column])) return [];
    if (record.slice(width).some((cell) => cell !== "")) {
      const fix = `Put a message that holds "${header.delimiter}" in double quotes.`;
      throw new Problem(
        "invalid_input",
        `There are more cells than columns on ${location}. ${fix}`,
      );
    }
    // An empty `expected_skill` means that no skill is needed, so a missing cell must not pass for one.
    if (record.length <= skillColumn) {
      const fix = `If it needs no skill, leave ${names[skillColumn]} empty or write none there.`;
      throw new Problem(
        "invalid_input",
        `There are fewer cells than columns on ${location}. ${fix}`,
      );
    }
    const entries = names.map((name, column): [string, string] => [name, record[column] ?? ""]);
    const firstLine = lastLine - (record.join("").split("\n").length - 1);
    return { location, cells: cellsOf(entries), firstLine, lastLine };
  });
}

function findHeader(text: string, accepts: (cells: Cells) => boolean): Header | undefined {
  for (const [index, line] of text.split("\n", HEADER_WITHIN_LINES).entries()) {
    for (const delimiter of DELIMITERS) {
      const [names = []] = parse(line, { delimiter, trim: true, skip_records_with_error: true });
      const cells = cellsOf(names.map((name) => [name, name]));
      if (!accepts(cells)) continue;
      const twice = Object.values(cells).find((name) => names.filter((n) => n === name).length > 1);
      if (twice) throw new Problem("invalid_input", `Two columns are named ${twice}. Remove one.`);
      return { names, delimiter, line: index + 1 };
    }
  }
  return undefined;
}

type LocatedRecord = { record: string[]; info: { lines: number } };

function recordsBelow(text: string, { delimiter, line }: Header): LocatedRecord[] {
  try {
    const records: unknown = parse(text.split("\n").slice(line).join("\n"), {
      delimiter,
      info: true,
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
    });
    return records as LocatedRecord[];
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const location = `line ${line + Number(error.lines)}`;
    const fix = 'Close each quoted cell, and write a quote inside one as "".';
    throw new Problem("invalid_input", `A quote is out of place on or before ${location}. ${fix}`);
  }
}
