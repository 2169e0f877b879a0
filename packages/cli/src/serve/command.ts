import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { DEFAULT_PORT, homeDir } from "../connection/home.ts";
import { commaList, wholeNumber } from "../terminal/output.ts";
import { SERVICES, type ServiceName } from "./options.ts";

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("run the services")
    .option("--port <port>", "the port to listen on", port, DEFAULT_PORT)
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option("--data <dir>", "the data folder", (dir) => resolve(dir), resolve(homeDir(), "data"))
    .option("--only <services>", `run only some of ${SERVICES.join(", ")}`, serviceNames)
    .option("--import <path...>", "import these skills on start")
    .option("--restore <file>", "first fill an empty store from this backup")
    .option("--seed", "add the built-in skills")
    .option("--no-seed", "do not add them (the default)")
    .action(async (options, command) => {
      // Loaded late, so that every other command starts quickly.
      const { serve } = await import("./serve.ts");
      await serve(options, command);
    });
}

function port(value: string): number {
  const number = wholeNumber(value);
  if (number > 65_535) throw new InvalidArgumentError("It must be at most 65535.");
  return number;
}

function serviceNames(value: string): ServiceName[] {
  const names = commaList(value);
  const known = SERVICES.filter((service) => names.includes(service));
  if (known.length > 0 && known.length === new Set(names).size) return known;
  throw new InvalidArgumentError(`The services are ${SERVICES.join(", ")}.`);
}
