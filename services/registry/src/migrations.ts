/** Append only: a released script never changes. */
export const migrations = [
  `create table registry.listing (
     tenant text not null,
     name text collate "C" not null,
     archived boolean not null default false,
     category text,
     tags text[] not null,
     primary key (tenant, name)
   );
   create index on registry.listing (tenant, md5(category), name);`,
];
