// The suits that have a picture. Each path fills a square from -10 to 10.

import { svg } from "./dom.js";

const STEM = "M-1 3Q-1 8-4 10H4Q1 8 1 3Z";
const disc = (x, y, r, turn = 0) => `M${x - r} ${y}a${r} ${r} 0 1 ${turn} ${2 * r} 0a${r} ${r} 0 1 ${turn} ${-2 * r} 0Z`;

export const SUITS = new Map([
  ["hearts", { sign: "♥", ink: "red", path: "M0 10C-3 5-10 1-10-4.5C-10-10.5-2-11.5 0-5C2-11.5 10-10.5 10-4.5C10 1 3 5 0 10Z" }],
  ["diamonds", { sign: "♦", ink: "red", path: "M0-10.5Q3.5-4.5 8.5 0Q3.5 4.5 0 10.5Q-3.5 4.5-8.5 0Q-3.5-4.5 0-10.5Z" }],
  ["spades", { sign: "♠", ink: "black", path: `M0-10.5C-3-6-9.5-2.5-9.5 2.5C-9.5 7.5-2.5 8.5 0 3.5C2.5 8.5 9.5 7.5 9.5 2.5C9.5-2.5 3-6 0-10.5Z${STEM}` }],
  ["clubs", { sign: "♣", ink: "black", path: disc(0, -5.4, 4.6) + disc(-5.3, 2, 4.6) + disc(5.3, 2, 4.6) + disc(0, 0.5, 3) + STEM }],
  ["coins", { ink: "gold", path: disc(0, 0, 9.5) + disc(0, 0, 7, 1) + disc(0, 0, 4.5) }],
  ["cups", { ink: "red", path: "M-8-9H8Q8 1 1.5 2.5V6.5L6 10H-6L-1.5 6.5V2.5Q-8 1-8-9Z" }],
  ["swords", { ink: "blue", path: "M0-11L2.6-7V3H7V5.5H1.5V11H-1.5V5.5H-7V3H-2.6V-7Z" }],
  ["batons", { ink: "green", path: "M-1.8 10.5L-2.6 2L-6-1L-3-1.5L-4-7Q0-14 4-7L3.3-3L6.5-4L2.8 1.5L1.8 10.5Z" }],
]);

/** A suit's picture, to go in a line of text. */
export const suitSign = (suit) =>
  svg("svg", { class: "sign", viewBox: "-11 -11 22 22", role: "img", "aria-label": suit }, pip(suit, 0, 0, 20));

export function pip(suit, x, y, size, upsideDown = false) {
  const scale = (size / 20) * (upsideDown ? -1 : 1);
  return svg("path", { d: SUITS.get(suit).path, transform: `translate(${x} ${y}) scale(${scale})` });
}
