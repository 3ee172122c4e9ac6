// @ts-check
// A button that has just come under the pointer, or taken another's place, ignores taps for a moment.

const MOMENT = 550;
/** A second tap on the same move within this time is a double tap, and not a second move. */
const DOUBLE_TAP = 300;
/** How far a finger strays between two taps, in pixels. */
const REACH = 24;
const GUARDED = "main [data-do=play], .moves :is(button:enabled, a):not([data-key=stepper] *), #question button";

/** @typedef {{ box: DOMRect, until: number, isPassing: boolean }} Place */

/** @type {Map<string, Place>} */
let places = new Map();
/** @type {{ x: number, y: number } | null} */
let pointer = null;
let lastTap = { meaning: "", time: 0 };
let timer = 0;

/** @param {HTMLElement} control */
const meaningOf = (control) =>
  control.dataset.start ?? control.dataset.text ?? control.dataset.do ?? control.textContent ?? "";

/** @param {HTMLElement} control */
const keyOf = (control) => `${control.closest("[data-zone], dialog")?.getAttribute("data-key")} ${meaningOf(control)}`;

const controls = () => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(GUARDED))];

/** @param {DOMRect} box */
const isUnderPointer = ({ left, right, top, bottom }) =>
  pointer !== null && Math.max(left - pointer.x, pointer.x - right, top - pointer.y, pointer.y - bottom) < REACH;

/** @type {(a: DOMRect, b: DOMRect) => boolean} */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function mark() {
  const now = performance.now();
  clearTimeout(timer);
  for (const control of controls()) {
    if ((places.get(keyOf(control))?.until ?? 0) > now) control.setAttribute("aria-disabled", "true");
    else control.removeAttribute("aria-disabled");
  }
  const ends = [...places.values()].map(({ until }) => until).filter((until) => until > now);
  if (ends.length > 0) timer = setTimeout(mark, Math.min(...ends) - now + 1);
}

/** Call it after each drawing. In a race, a wait would cost the point, so only a double tap is ignored. */
export function guardButtons(isRace = false) {
  const now = performance.now();
  const before = places;
  places = new Map();
  for (const control of controls()) {
    const [key, box] = [keyOf(control), control.getBoundingClientRect()];
    // These come and go with one's own picks, so a finger is not already on its way to their place.
    const isPassing = control.matches("[data-move=reading], [data-do=clear]");
    const old = before.get(key);
    const stayed = old && overlap(old.box, box);
    const displaces = !isPassing && [...before.values()].some((other) => !other.isPassing && overlap(other.box, box));
    let until = 0;
    if (stayed) until = old.until;
    else if (isRace) until = isUnderPointer(box) ? lastTap.time + DOUBLE_TAP : 0;
    else if (isUnderPointer(box))
      until = meaningOf(control) === lastTap.meaning ? lastTap.time + DOUBLE_TAP : now + MOMENT;
    else if (displaces && pointer) until = now + MOMENT;
    places.set(key, { box, until, isPassing });
  }
  mark();
}

for (const type of ["pointerdown", "pointermove"]) {
  addEventListener(
    type,
    (event) => {
      const { clientX, clientY } = /** @type {PointerEvent} */ (event);
      pointer = { x: clientX, y: clientY };
    },
    true,
  );
}

addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Shift") pointer = null;
    // A held key would otherwise go on to press whatever gets the focus next.
    if (event.repeat && event.key === "Enter" && /** @type {Element} */ (event.target).matches(GUARDED))
      event.preventDefault();
  },
  true,
);

addEventListener(
  "click",
  (event) => {
    const control = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(GUARDED));
    // A click that comes from a key has no count.
    if (!control || event.detail === 0) return;
    if (control.hasAttribute("aria-disabled")) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      lastTap = { meaning: meaningOf(control), time: performance.now() };
    }
  },
  true,
);
