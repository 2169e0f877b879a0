/** The value of one series of a process, named with its labels as `/metrics` writes them. */
export async function readMetric(
  { url, ownerToken }: { url: string; ownerToken: string },
  series: string,
): Promise<number> {
  const headers = { authorization: `Bearer ${ownerToken}` };
  const lines = (await (await fetch(`${url}/metrics`, { headers })).text()).split("\n");
  const line = lines.find((candidate) => candidate.startsWith(`${series} `));
  if (!line) throw new Error(`${url}/metrics has no ${series}.`);
  return Number(line.slice(series.length));
}
