const NOTHING = "-";

export function percent(share: number | null): string {
  return share === null ? NOTHING : `${(share * 100).toFixed(1)}%`;
}

export function duration(milliseconds: number | null | undefined): string {
  if (milliseconds === null || milliseconds === undefined) return NOTHING;
  return Math.abs(milliseconds) < 1000
    ? `${amount(milliseconds)} ms`
    : `${amount(milliseconds / 1000)} s`;
}

/** Three significant digits, and never fewer than the whole number has. */
export function amount(value: number | null): string {
  if (value === null) return NOTHING;
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}
