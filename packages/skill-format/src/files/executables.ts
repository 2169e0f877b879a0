import { asBuffer } from "../text.ts";

const ELF = 0x7f454c46;
const MACH_O = [0xfeedface, 0xfeedfacf, 0xcefaedfe, 0xcffaedfe];
const MACH_O_UNIVERSAL = [0xcafebabe, 0xcafebabf];
/** A Java class has the same magic number as a universal binary. The next word tells them apart. */
const FIRST_JAVA_VERSION = 45;
const PE_POINTER_OFFSET = 0x3c;

/** The native executable format that the bytes are in, if any. */
export function nativeFormatOf(bytes: Uint8Array): string | undefined {
  const buffer = asBuffer(bytes);
  if (buffer.length < 4) return undefined;
  const magic = buffer.readUInt32BE(0);
  if (magic === ELF) return "ELF";
  if (MACH_O.includes(magic)) return "Mach-O";
  if (MACH_O_UNIVERSAL.includes(magic) && buffer.length >= 8) {
    return buffer.readUInt32BE(4) < FIRST_JAVA_VERSION ? "Mach-O" : undefined;
  }
  return isPortableExecutable(buffer) ? "Windows PE" : undefined;
}

function isPortableExecutable(buffer: Buffer): boolean {
  if (buffer.length < PE_POINTER_OFFSET + 4 || buffer.toString("latin1", 0, 2) !== "MZ") {
    return false;
  }
  const header = buffer.readUInt32LE(PE_POINTER_OFFSET);
  return buffer.toString("latin1", header, header + 4) === "PE\0\0";
}
