import stringWidth from "string-width";

const GAP = "  ";
const MIN_LAST_COLUMN = 24;
const PIPED_WIDTH = 120;

/** Aligned columns. The last one is cut to the terminal's width. */
export function table(header: string[], rows: (string | number)[][]): string {
  const lines = [header, ...rows].map((row) => row.map((cell) => oneLine(String(cell))));
  const widths = header
    .slice(0, -1)
    .map((_, column) =>
      lines.reduce((widest, line) => Math.max(widest, stringWidth(line[column] ?? "")), 0),
    );
  const used = widths.reduce((sum, width) => sum + width + GAP.length, 0);
  const room = Math.max(MIN_LAST_COLUMN, (process.stdout.columns || PIPED_WIDTH) - used);

  return lines
    .map((line) => {
      const cells = widths.map((width, column) => pad(line[column] ?? "", width));
      return [...cells, cut(line.at(-1) ?? "", room)].join(GAP).trimEnd();
    })
    .join("\n");
}

/** Labelled values, leaving out those that are empty. */
export function fields(values: Record<string, string | number | null | undefined>): string {
  const given = Object.entries(values).filter(([, value]) => (value ?? "") !== "");
  const width = Math.max(...given.map(([label]) => label.length));
  return given.map(([label, value]) => pad(label, width) + GAP + oneLine(`${value}`)).join("\n");
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}

function pad(text: string, width: number): string {
  return text + " ".repeat(width - stringWidth(text));
}

function cut(text: string, width: number): string {
  let kept = "";
  let used = 0;
  for (const character of text) {
    used += character < "\x7f" ? 1 : stringWidth(character);
    if (used >= width) return `${kept.trimEnd()}…`;
    kept += character;
  }
  return kept;
}
