// The web console: a React app that reaches the server through the SDK. Each folder is a page or a
// feature. Start at shell/routes.tsx, and at api/hooks.ts for how a view reads and writes.

import "@fontsource-variable/inter/wght.css";
import "@mantine/core/styles.css";
import "@mantine/notifications/styles.css";
import "./shell/theme.css";
import "./ui/ui.css";
import { config } from "zod";

// zod would compile its parsers with eval, which the content security policy forbids. A schema
// reads this setting when it is made, so whatever imports the contracts must load afterwards.
config({ jitless: true });
void import("./shell/app.tsx").then(({ start }) => start());
