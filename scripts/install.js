import { installWhatIsMissing } from "./checkout/install.js";

installWhatIsMissing();
