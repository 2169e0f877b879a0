import type { Recorded, SkillEvent } from "@skillplane/contracts";
import type { Generated, Transaction } from "@skillplane/event-store";

/** What lists filter and sort by. Category and tags are in lower case. */
export type ListingTables = {
  "registry.listing": {
    tenant: string;
    name: string;
    archived: Generated<boolean>;
    category: string | null;
    tags: string[];
  };
};

export async function applyToListing(
  tx: Transaction<ListingTables>,
  page: Recorded<SkillEvent>[],
): Promise<void> {
  const details = new Map<string, Omit<ListingTables["registry.listing"], "archived">>();
  for (const { type, data, metadata } of page) {
    if (type !== "SkillRegistered" && type !== "SkillDetailsChanged") continue;
    details.set(`${metadata.tenant}/${data.name}`, {
      tenant: metadata.tenant,
      name: data.name,
      category: data.details.category?.toLowerCase() ?? null,
      tags: data.details.tags.map((tag) => tag.toLowerCase()),
    });
  }

  // One statement for the page, since an import brings details by the thousand.
  if (details.size > 0) {
    await tx
      .insertInto("registry.listing")
      .values([...details.values()])
      .onConflict((conflict) =>
        conflict.columns(["tenant", "name"]).doUpdateSet(({ ref }) => ({
          category: ref("excluded.category"),
          tags: ref("excluded.tags"),
        })),
      )
      .execute();
  }

  for (const { type, data, metadata } of page) {
    if (type !== "SkillArchived" && type !== "SkillRestored") continue;
    await tx
      .updateTable("registry.listing")
      .set({ archived: type === "SkillArchived" })
      .where("tenant", "=", metadata.tenant)
      .where("name", "=", data.name)
      .execute();
  }
}
