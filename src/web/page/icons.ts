import { h } from "./dom.ts";

const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5z";
const SHIELD = "M8 1.5l5.5 2v4.2c0 3.2-2.2 5.6-5.5 6.8c-3.3-1.2-5.5-3.6-5.5-6.8V3.5z";
const TICK = "M5.4 8.2l1.8 1.8l3.4-3.8";

/** Each is an outline and, for some, a filled shape, on a grid of 16. */
const ICONS = {
  ring: [RING],
  dot: ["", "M8 5a3 3 0 1 0 0 6a3 3 0 0 0 0-6z"],
  play: [RING, "M6.5 5.2l4.5 2.8l-4.5 2.8z"],
  half: [RING, "M8 4a4 4 0 0 1 0 8z"],
  tick: [RING + TICK],
  cross: [`${RING}M5.9 5.9l4.2 4.2M10.1 5.9l-4.2 4.2`],
  barred: ["M5.4 1.75h5.2l3.65 3.65v5.2l-3.65 3.65H5.4L1.75 10.6V5.4zM5.3 8h5.4"],
  pause: [`${RING}M6.5 6v4M9.5 6v4`],
  shield: [SHIELD + TICK],
  hollow: [SHIELD],
  warning: ["M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1"],
  person: ["M8 2.25a2.75 2.75 0 1 0 0 5.5a2.75 2.75 0 0 0 0-5.5zM2.75 14c.4-2.6 2.5-4 5.25-4s4.85 1.4 5.25 4"],
  flag: ["M3.5 14.5V2.5h9l-2 3l2 3h-9"],
  eye: [
    "M1.5 8c1.5-3 3.8-4.5 6.5-4.5S13 5 14.5 8c-1.5 3-3.8 4.5-6.5 4.5S3 11 1.5 8z",
    "M8 6a2 2 0 1 0 0 4a2 2 0 0 0 0-4z",
  ],
  bolt: ["M9 1.5L3.5 9H8l-1 5.5L12.5 7H8z"],
  grid: ["M2.25 2.25h4.5v4.5h-4.5zM9.25 2.25h4.5v4.5h-4.5zM2.25 9.25h4.5v4.5h-4.5zM9.25 9.25h4.5v4.5h-4.5z"],
  book: ["M8 4C6.5 2.8 4.5 2.5 2 2.75v9.5c2.5-.25 4.5.05 6 1.25c1.5-1.2 3.5-1.5 6-1.25v-9.5C11.5 2.5 9.5 2.8 8 4v9.5"],
  terminal: ["M1.75 2.75h12.5v10.5H1.75zM4.5 6l2 2l-2 2M8.5 10.25h3"],
  box: ["M1.75 3h12.5v3H1.75zM3 6v7.25h10V6M6.5 8.75h3"],
  search: ["M7 2.25a4.75 4.75 0 1 0 0 9.5a4.75 4.75 0 0 0 0-9.5zM10.5 10.5L14 14"],
  contrast: [RING, "M8 1.75a6.25 6.25 0 0 1 0 12.5z"],
  close: ["M4 4l8 8M12 4l-8 8"],
  check: ["M3.5 8.5l3 3l6-7"],
  keys: ["M1.5 4h13v8h-13zM4.5 6.75h.1M8 6.75h.1M11.5 6.75h.1M5 9.5h6"],
} as const satisfies Record<string, readonly [string, string?]>;

export type IconName = keyof typeof ICONS;

export function icon(name: IconName): Element {
  const [outline, solid]: readonly [string, string?] = ICONS[name];
  const paths = [outline && h("path", { d: outline }), solid && h("path.solid", { d: solid })];
  return h("svg.icon", { viewBox: "0 0 16 16", "aria-hidden": true }, paths);
}
