import type { Attachment } from "@skillplane/contracts";
import mime from "mime/lite";

/** Only this many attachments are scored. Further ones are seldom of a new type. */
const MOST_READ = 5;
const LONGEST_NAME = 80;

/** What people call the formats whose extension is not their name. */
const FORMAT_NAMES = new Map(
  Object.entries({
    doc: "Word document",
    docx: "Word document",
    xls: "Excel spreadsheet",
    xlsx: "Excel spreadsheet",
    ppt: "PowerPoint slides",
    pptx: "PowerPoint slides",
    ipynb: "Jupyter notebook",
    md: "Markdown",
    gif: "image",
    jpeg: "image",
    jpg: "image",
    png: "image",
  }),
);

/** The files as a person would mention them, such as `budget.xlsx Excel spreadsheet`. */
export function describeAttachments(attachments: readonly Attachment[]): string {
  return attachments.slice(0, MOST_READ).map(describe).join(", ");
}

function describe({ name, type }: Attachment): string {
  const file = (name.split(/[/\\]/).at(-1) ?? "").slice(-LONGEST_NAME).replace(/\s+/g, " ");
  const written = /\.(\w{1,8})$/.exec(file)?.[1]?.toLowerCase();
  const typed = type === undefined || /octet-stream/i.test(type) ? null : mime.getExtension(type);
  const extension = written ?? typed ?? "";
  return [file, written ? "" : extension, FORMAT_NAMES.get(extension)].filter(Boolean).join(" ");
}
