import { turbo } from "./checkout/turbo.js";

turbo(process.argv.slice(2));
