import type { Address } from "./systems.ts";

/** How many texts of each kind an embedded server has encoded since it started. */
export async function encodedTexts({ url, ownerToken }: Address): Promise<Record<string, number>> {
  const headers = { authorization: `Bearer ${ownerToken}` };
  const text = await (await fetch(`${url}/metrics`, { headers })).text();
  const counts = text.matchAll(/^skillplane_encoder_texts_total\{.*kind="(\w+)".*\} (\d+)/gm);
  return Object.fromEntries(Array.from(counts, ([, kind, count]) => [kind, Number(count)]));
}
