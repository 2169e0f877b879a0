// Node's own `--enable-source-maps` reads every map at every start, which makes a start up to a
// fifth slower. Here a map is read only when a stack that needs it is shown.
import { existsSync, readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { fileURLToPath } from "node:url";

const BUNDLE_FOLDER = new URL(".", import.meta.url).href;
const ESCAPED_FOLDER = BUNDLE_FOLDER.replace(/\W/g, "\\$&");
const PLACE = new RegExp(String.raw`${ESCAPED_FOLDER}([\w-]+\.js):(\d+):(\d+)`, "g");

/** Held weakly, since the maps of one stack take some 20 MiB. */
const maps = new Map<string, WeakRef<SourceMap>>();
/** By place in the bundle, so that an error that recurs has no map read again. */
const origins = new Map<string, string>();

/** An error's stack, with each place in the bundle given as its place in the source. */
export function mapStack(error: Error): string | undefined {
  return error.stack?.replace(PLACE, (place, name: string, line: string, column: string) => {
    const origin = origins.get(place) ?? originOf(name, Number(line), Number(column));
    if (origin) origins.set(place, origin);
    return origin ?? place;
  });
}

function originOf(name: string, line: number, column: number): string | undefined {
  const origin = mapOf(name)?.findOrigin(line, column);
  if (!origin || !("fileName" in origin)) return undefined;
  const source = fileURLToPath(new URL(origin.fileName, BUNDLE_FOLDER));
  return `${source}:${origin.lineNumber}:${origin.columnNumber}`;
}

function mapOf(name: string): SourceMap | undefined {
  const file = new URL(`${name}.map`, BUNDLE_FOLDER);
  if (!maps.get(name)?.deref() && existsSync(file)) {
    maps.set(name, new WeakRef(new SourceMap(JSON.parse(readFileSync(file, "utf8")))));
  }
  return maps.get(name)?.deref();
}
