// The runner takes lines of a step's output as commands.
import { randomUUID } from "node:crypto";

/**
 * Prints text from skills and scenarios, which could otherwise hold such commands.
 * @param {string} text
 * @returns {void}
 */
export function logAsText(text) {
  const resume = randomUUID();
  console.log(`::stop-commands::${resume}\n${text}\n::${resume}::`);
}

/**
 * @param {"warning" | "error"} severity
 * @param {string} message
 * @returns {void}
 */
export function annotate(severity, message) {
  const escaped = message.replace(/[%\r\n]/g, encodeURIComponent);
  console.log(`::${severity} title=Skillplane::${escaped}`);
}
