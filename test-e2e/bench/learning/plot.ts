import type { Shares } from "./round.ts";

const PANEL = { width: 420, height: 300, left: 44, right: 110, top: 36, bottom: 44 };
const SERIES = { served: "#1971c2", loaded: "#2f9e44", wrong: "#e03131" };

/** An SVG with one panel for each set, in which each share is a line over the rounds. */
export function plot(curves: Record<string, Shares[]>): string {
  const panels = Object.entries(curves).map(
    ([set, curve], place) =>
      `<g transform="translate(${place * PANEL.width})">\n${panel(set, curve).join("\n")}\n</g>`,
  );
  const size = `width="${panels.length * PANEL.width}" height="${PANEL.height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12">
<title>Unseen messages served, loaded and wrongly loaded, round by round</title>
<rect ${size} fill="white"/>
${panels.join("\n")}
</svg>
`;
}

function panel(set: string, curve: Shares[]): string[] {
  const { width, height, left, right, top, bottom } = PANEL;
  const last = curve.length - 1;
  const x = (round: number) => Math.round(left + (round / last) * (width - left - right));
  const y = (share: number) =>
    Number((top + (1 - share / 100) * (height - top - bottom)).toFixed(1));
  const text = (at: [number, number], words: string | number, more = "") =>
    `<text x="${at[0]}" y="${at[1]}" ${more}>${words}</text>`;

  return [
    text([left, 20], set, 'font-weight="bold"'),
    ...[0, 25, 50, 75, 100].flatMap((share) => [
      `<path d="M${left} ${y(share)}H${x(last)}" stroke="#dee2e6"/>`,
      text([left - 6, y(share) + 4], `${share}%`, 'text-anchor="end"'),
    ]),
    ...curve.map((_, round) => text([x(round), y(0) + 16], round, 'text-anchor="middle"')),
    text([x(last / 2), y(0) + 34], "round", 'text-anchor="middle"'),
    ...Object.entries(SERIES).flatMap(([name, colour]) => {
      const points = curve.map((shares, round) => `${x(round)},${y(shares[name])}`).join(" ");
      const [from, to] = [curve[0][name], curve[last][name]];
      return [
        `<polyline points="${points}" fill="none" stroke="${colour}" stroke-width="2"/>`,
        text(
          [x(last) + 6, y(to) + 4],
          `${name} ${from.toFixed(0)} → ${to.toFixed(0)}`,
          `fill="${colour}"`,
        ),
      ];
    }),
  ];
}
