import { createTheme } from "@mantine/core";

const compact = { defaultProps: { size: "sm" } };

export const theme = createTheme({
  defaultRadius: "md",
  respectReducedMotion: true,
  components: {
    ActionIcon: { defaultProps: { variant: "subtle", color: "gray" } },
    Anchor: { defaultProps: { inherit: true } },
    Button: { defaultProps: { size: "xs", fz: "sm" } },
    Checkbox: compact,
    Text: compact,
    Modal: {
      // The scroll lock writes a <style> element, which the content security policy forbids.
      defaultProps: { lockScroll: false, size: "lg", closeButtonProps: { "aria-label": "Close" } },
    },
    Notification: {
      defaultProps: { withBorder: true, closeButtonProps: { "aria-label": "Dismiss" } },
    },
  },
});
