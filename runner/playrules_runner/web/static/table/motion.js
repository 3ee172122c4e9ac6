// Pieces fly between zones, dice tumble and cards turn over.

import { byData, byId, html } from "./dom.js";
import { face } from "./faces.js";

const FLIGHT = 340;
const LONGEST_STAGGER = 380;
const MOST_FLIGHTS = 60;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Where a piece is drawn; failing that its zone, its owner or the middle of the table. */
function spotOf(id, zone) {
  const drawn = byData("item", id) ?? byData("zone", zone)?.querySelector(".slot:last-child > *");
  const box = (drawn ?? byData("seat", zone.split(".")[0]) ?? byId("centre"))?.getBoundingClientRect();
  if (!box) return null;
  const width = drawn ? Math.min(box.width, box.height) : 30;
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, width, drawn: Boolean(drawn) };
}

function fly(id, piece, start, end, delay) {
  const width = Math.max(start.width, end.width);
  const flier = html("div", { class: "flier", "--card": `${width}px` }, face(piece));
  const at = ({ x, y, width: own }) => `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${own / width})`;
  byId("air").append(flier);
  const path = { transform: [at(start), at(end)], opacity: [1, 1, end.drawn ? 1 : 0] };
  const flight = flier.animate(path, { duration: FLIGHT, delay, easing: "ease-in-out", fill: "backwards" });
  flight.onfinish = () => flier.remove();
  const landing = byData("item", id);
  if (!landing?.closest(".pile.deep")) landing?.animate({ opacity: [0, 0] }, FLIGHT + delay);
}

function turn(element) {
  const tumble = { rotate: ["-200deg", "20deg", "0deg"], scale: [0.5, 1.15, 1] };
  element?.animate(element.querySelector(".die") ? tumble : { scale: ["0 1", "1 1"] }, FLIGHT);
}

/** Calls `draw`, and shows how the scene's pieces got to where it puts them. */
export function withMotion(scene, draw) {
  if (stillness.matches) return draw();
  const flights = [...scene.flights].slice(-MOST_FLIGHTS);
  const starts = flights.map(([id, { from }]) => spotOf(id, from));
  draw();
  const ends = flights.map(([id, { to }]) => spotOf(id, to));
  const gap = Math.min(70, LONGEST_STAGGER / flights.length);
  flights.forEach(([id, { piece }], index) => {
    const [start, end] = [starts[index], ends[index]];
    if (start && end && (start.drawn || end.drawn)) fly(id, piece, start, end, index * gap);
  });
  for (const id of scene.turned) turn(byData("item", id));
}
