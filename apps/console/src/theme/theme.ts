// A signal box: pine green and brass on warm paper. Green, amber and red are kept for states, as on a signal.
import { type CSSVariablesResolver, createTheme, type MantineColorsTuple } from "@mantine/core";

/** Ten shades, from the lightest. */
function shades(list: string): MantineColorsTuple {
  return list.split(" ") as unknown as MantineColorsTuple;
}

const SANS = '"Instrument Sans Variable", system-ui, sans-serif';

export const theme = createTheme({
  fontFamily: SANS,
  fontFamilyMonospace: '"JetBrains Mono Variable", ui-monospace, monospace',
  headings: {
    fontFamily: SANS,
    fontWeight: "620",
    sizes: { h1: { fontSize: "1.55rem" }, h2: { fontSize: "1.05rem" }, h3: { fontSize: "0.95rem" } },
  },
  primaryColor: "pine",
  primaryShade: { light: 7, dark: 6 },
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  colors: {
    pine: shades("#edf6f1 #d9ebe2 #b3d7c5 #8ac2a7 #66af8d #459672 #2d7d5d #1f654b #17503c #103c2d"),
    green: shades("#ebf7ee #d5eedc #aadcba #7bc995 #55b977 #38a760 #268a4c #1d743f #165e33 #0f4826"),
    yellow: shades("#fdf6e4 #faebc6 #f4d891 #eec566 #e9b44c #d99e28 #b98214 #94660c #78520a #5c3e07"),
    red: shades("#fdefec #f9dcd6 #f2b7ac #ea9181 #e2705d #d8553f #c4432e #ab3623 #8e2c1c #712216"),
    blue: shades("#edf4f9 #d9e7f1 #b2cee3 #89b4d4 #679fc8 #4b8bb9 #3876a3 #2c628a #234f70 #1a3c56"),
    gray: shades("#f7f5ef #f0ede4 #e6e2d7 #dad6c9 #c8c4b7 #96968b #686c64 #4d534c #343a35 #1d2420"),
    dark: shades("#e6e9e2 #c0c7be #98a39a #6f7c74 #313e38 #27332e #1d2723 #161f1b #101714 #0b100e"),
  },
  black: "#1d2420",
  components: {
    Badge: { defaultProps: { variant: "light", radius: "sm", tt: "none", fw: 600 } },
    Card: { defaultProps: { withBorder: true } },
    Modal: { defaultProps: { centered: true, closeButtonProps: { "aria-label": "Close" } } },
    Table: { defaultProps: { verticalSpacing: "sm", horizontalSpacing: "md" } },
  },
});

export const cssVariables: CSSVariablesResolver = () => ({
  variables: { "--yard-brass": "#e9b44c" },
  light: {
    "--yard-page": "#f7f5ef",
    "--yard-surface": "#ffffff",
    "--yard-sunken": "#f3f1e9",
    "--yard-line": "#e3dfd3",
    "--yard-box": "#12302a",
    "--mantine-color-anchor": "#1f654b",
  },
  dark: {
    "--yard-page": "#101714",
    "--yard-surface": "#161f1b",
    "--yard-sunken": "#1d2723",
    "--yard-line": "#293530",
    "--yard-box": "#0c1f1a",
    "--mantine-color-anchor": "#8ac2a7",
  },
});
