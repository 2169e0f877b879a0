import { Problem } from "@skillplane/contracts";

/** A file of a form, as plain data that can leave a worker thread. */
export interface FormFile {
  name: string;
  base64: string;
}

const FIELDS = ["file", "conflict_strategy", "rename_to"];

/** The fields of the one form that CALIBER's API has, which uploads a ZIP. */
export async function readForm(
  bytes: Buffer,
  type = "",
): Promise<Record<string, string | FormFile>> {
  const body = new Response(bytes as Buffer<ArrayBuffer>, { headers: { "content-type": type } });
  const form = await body.formData().catch(() => {
    throw new Problem("invalid_input", "The request body must be multipart/form-data.");
  });
  const fields: Record<string, string | FormFile> = {};
  for (const name of FIELDS) {
    const value = form.getAll(name).at(-1);
    if (value !== undefined) fields[name] = typeof value === "string" ? value : await fileOf(value);
  }
  return fields;
}

async function fileOf(file: File): Promise<FormFile> {
  return { name: file.name, base64: Buffer.from(await file.arrayBuffer()).toString("base64") };
}
