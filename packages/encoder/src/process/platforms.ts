import { existsSync } from "node:fs";
import { EncoderProblem } from "../status.ts";

/** Those that onnxruntime-node has binaries for. */
const PLATFORMS = ["linux/x64", "linux/arm64", "darwin/arm64", "win32/x64", "win32/arm64"];

/** Fails before the download on an unsupported platform. The child process finds other faults. */
export function checkPlatform(): void {
  const isAlpine = existsSync("/etc/alpine-release");
  const platform = isAlpine ? "Alpine Linux" : `${process.platform}/${process.arch}`;
  if (PLATFORMS.includes(platform)) return;
  throw new EncoderProblem("unsupported", `ONNX Runtime has no binary for ${platform}`);
}
