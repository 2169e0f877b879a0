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
