import type { Overlap } from "@skillplane/contracts";
import { type ReactNode, useState } from "react";
import { groupsOf } from "./groups.ts";

const WIDTH = 480;
const AXIS = 300;
const ROW = 22;
const GROUP_GAP = 14;
const LONGEST_LABEL = 44;

/** Skills down a line, with an arc for each pair. Unlike in a network, no label can hide another. */
export function ArcDiagram({ overlaps }: { overlaps: Overlap[] }): ReactNode {
  const [pointed, setPointed] = useState<string>();
  const rows = groupsOf(overlaps).flatMap((group, gaps) => group.map((name) => ({ name, gaps })));
  const heights = new Map(
    rows.map(({ name, gaps }, row) => [name, (row + 0.5) * ROW + gaps * GROUP_GAP]),
  );

  return (
    <svg
      viewBox={`0 0 ${WIDTH} ${Math.max(...heights.values()) + ROW / 2}`}
      role="img"
      aria-label="The pairs of the list, as arcs between skills"
      style={{ display: "block", maxWidth: WIDTH * 1.1, marginInline: "auto" }}
      onPointerLeave={() => setPointed(undefined)}
    >
      {overlaps.map(({ skills, similarity, words }) => {
        const [top = 0, bottom = 0] = skills
          .map((name) => heights.get(name) ?? 0)
          .sort((a, b) => a - b);
        const radius = (bottom - top) / 2;
        const reach = Math.min(radius * 2.5, WIDTH - AXIS - 10);
        const opacity = pointed === undefined ? 0.55 : 0.12;
        return (
          <path
            key={skills.join()}
            d={`M${AXIS} ${top}A${reach} ${radius} 0 0 1 ${AXIS} ${bottom}`}
            fill="none"
            stroke="var(--accent)"
            strokeWidth={0.5 + 5 * similarity ** 2}
            opacity={skills.some((name) => name === pointed) ? 1 : opacity}
          >
            <title>{`${skills.join(" and ")}: ${words.join(", ")}`}</title>
          </path>
        );
      })}
      {[...heights].map(([name, y]) => (
        <g key={name} onPointerEnter={() => setPointed(name)}>
          <circle cx={AXIS} cy={y} r={4} fill="var(--accent)" />
          <text
            x={AXIS - 12}
            y={y}
            textAnchor="end"
            dominantBaseline="central"
            fontSize={12}
            fontWeight={name === pointed ? 600 : 400}
            fill="currentColor"
          >
            {name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name}
          </text>
        </g>
      ))}
    </svg>
  );
}
