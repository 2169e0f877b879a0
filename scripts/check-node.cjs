// This runs before anything is installed, on whatever Node there is. So it is CommonJS in ES5.
var range = require("../package.json").engines.node;

/** @type {(version: string) => number[]} */
var numbersOf = function (version) {
  return (version.match(/\d+/g) || []).map(Number);
};

var running = numbersOf(process.versions.node);

// Each alternative of the range is `^x.y.0` or `>=x.y.0`, as the tests check.
var isSupported = range.split(" || ").some(function (alternative) {
  var least = numbersOf(alternative);
  if (running[0] === least[0]) return Number(running[1]) >= Number(least[1]);
  return alternative.charAt(0) === ">" && Number(running[0]) > Number(least[0]);
});

if (!isSupported) {
  console.error("Skillplane needs Node %s, and this is %s.", range, process.versions.node);
  console.error("Install the current LTS release from https://nodejs.org, and try again.");
  process.exit(1);
}
