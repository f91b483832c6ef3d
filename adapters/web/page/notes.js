// Keeping a board in view. A phone has no room under it, so short notes go above it and show briefly at the top.

import { byId } from "./dom.js";

/** @import {Bubble} from "./bubble.js" */

const TOAST_MS = 6000;

const toast = byId("toast", HTMLElement);
let timer = 0;

/**
 * Moves each note that comes straight after a board above it, with the line that the note answers.
 * @param {Bubble[]} bubbles One chat's messages, oldest first.
 * @returns {Bubble[]} Those that were moved.
 */
export function arrange(bubbles) {
  /** @type {Bubble[]} */
  const shown = [];
  const moved = bubbles.filter((bubble, at) => {
    const moves = shown.at(-1)?.isBoard && (bubble.isNote || (bubble.author && bubbles[at + 1]?.isNote));
    shown.splice(moves ? -1 : shown.length, 0, bubble);
    return moves;
  });
  // The document keeps the order of arrival, for screen readers and so that no button loses the focus.
  shown.forEach((bubble, at) => (bubble.element.style.order = String(at)));
  return moved;
}

/**
 * Shows `text` over the page's header for a while. Empty text takes it away.
 * @param {string} text
 */
export function showToast(text) {
  toast.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.textContent = ""), TOAST_MS);
}
