import { buffer } from "node:stream/consumers";
import { decodeUtf8 } from "@skillplane/contracts";

export async function readStandardInput(): Promise<string> {
  return decodeUtf8("Standard input", await buffer(process.stdin));
}
