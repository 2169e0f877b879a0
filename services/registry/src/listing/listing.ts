import { describeHead } from "@skillplane/catalogue";
import { sql } from "@skillplane/event-store";
import { CATCH_UP_MS, type Handlers, type Platform, pageOf, within } from "@skillplane/service-kit";
import type { Skills } from "../skills/skills.ts";
import { applyToListing, type ListingTables } from "./projection.ts";

export async function startListing(
  { store, events }: Platform,
  skills: Skills,
): Promise<Handlers<"listSkills">> {
  const db = store.db.withTables<ListingTables>();
  const projection = events.project(db, {
    name: "registry.listing",
    categories: ["skill"],
    apply: applyToListing,
  });
  await projection.catchUp();

  return {
    listSkills: async ({ status, category, tag, limit, cursor = "" }, { tenant }) => {
      await within(CATCH_UP_MS, projection.catchUp());
      let query = db
        .selectFrom("registry.listing")
        .select("name")
        .where("tenant", "=", tenant)
        .where("name", ">", cursor);
      if (status !== "all") query = query.where("archived", "=", status === "archived");
      // By hash, because a category read from a file may be too long for an index entry.
      if (category)
        query = query.where(sql<boolean>`md5(category) = md5(${category.toLowerCase()})`);
      if (tag) query = query.where(sql<boolean>`${tag.toLowerCase()} = any(tags)`);
      const rows = await query
        .orderBy("name")
        .limit(limit + 1)
        .execute();

      const { items, nextCursor } = pageOf(rows, limit, ({ name }) => name);
      const catalogue = await skills.catalogue(tenant);
      const listed = items.flatMap(({ name }) => catalogue.skills.get(name) ?? []);
      return { skills: listed.map((skill) => describeHead(skill)), nextCursor };
    },
  };
}
