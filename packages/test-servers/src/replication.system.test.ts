import { expect, onTestFinished, test } from "vitest";
import { dumpDatabase, serversAreInstalled, startPrimary, startProxy } from "./index.ts";
import { query } from "./postgres.ts";

const notes = async (url: string) => (await query(url, "table notes")).map(({ note }) => note);

test.skipIf(!serversAreInstalled())(
  "a switchover loses nothing, and a lagging standby and a dump lose what came later",
  async () => {
    const first = await startPrimary();
    onTestFinished(first.stop);
    const address = await startProxy(first.url);
    onTestFinished(address.stop);
    await query(address.url, "create table notes as select 'dumped' as note");
    const dump = await dumpDatabase(address.url);
    onTestFinished(dump.remove);
    const second = await first.startStandby();
    onTestFinished(second.stop);
    await query(address.url, "insert into notes values ('streamed')");

    await first.switchOverTo(second);
    await expect(query(address.url, "delete from notes")).rejects.toMatchObject({ code: "25006" });
    address.redirect(second.url);
    expect(await notes(address.url)).toEqual(["dumped", "streamed"]);

    await first.fallBehind();
    await query(address.url, "insert into notes values ('lost')");
    await second.kill();
    await first.promote();
    await query(first.url, "insert into notes values ('new')");
    expect(await notes(first.url)).toEqual(["dumped", "streamed", "new"]);

    await dump.restore(first.url);
    expect(await notes(first.url)).toEqual(["dumped"]);
  },
);
