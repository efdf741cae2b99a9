import { createTheme, type CSSVariablesResolver } from "@mantine/core";

/** Whatever scrolls must be able to take the keyboard's focus. */
const SCROLLING_LIST = { scrollAreaProps: { viewportProps: { tabIndex: 0 } } };

export const theme = createTheme({
  primaryColor: "teal",
  primaryShade: 8,
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  black: "#16232b",
  colors: {
    // prettier-ignore
    teal: ["#eaf7f6", "#d3eeec", "#a9dcd9", "#7cc8c4", "#52b2ae", "#339c99", "#1f8886", "#137977", "#0b6b6b", "#075454"],
  },
  headings: {
    fontWeight: "650",
    sizes: { h1: { fontSize: "1.65rem" }, h2: { fontSize: "1.15rem" }, h3: { fontSize: "1rem" } },
  },
  components: {
    Badge: { defaultProps: { variant: "light", tt: "none", fw: 600, radius: "sm", fz: "xs" } },
    Checkbox: { defaultProps: { radius: "sm" } },
    Menu: { defaultProps: { shadow: "md" } },
    MultiSelect: { defaultProps: SCROLLING_LIST },
    Select: { defaultProps: SCROLLING_LIST },
    Modal: { defaultProps: { closeButtonProps: { "aria-label": "Close" } } },
    Notification: { defaultProps: { closeButtonProps: { "aria-label": "Close" } } },
    Paper: { defaultProps: { radius: "md" } },
    Table: { defaultProps: { verticalSpacing: "xs" } },
  },
});

/** The library's own greys, reds and yellows fall short of a contrast of 4.5 to 1. */
export const readableColours: CSSVariablesResolver = () => ({
  variables: {},
  dark: {},
  light: {
    "--mantine-color-dimmed": "#55626c",
    "--mantine-color-placeholder": "#66727c",
    "--mantine-color-error": "#b42318",
    "--mantine-color-red-filled": "#b42318",
    "--mantine-color-red-light-color": "#a11d13",
    "--mantine-color-yellow-light-color": "#7a4a00",
    "--mantine-color-blue-light-color": "#14538f",
  },
});
