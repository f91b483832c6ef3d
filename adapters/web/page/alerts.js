// A secret, which stays over the chat until its player dismisses it. No other player is shown it.

import { PLAYERS } from "./players.js";
import { byId } from "./dom.js";
import { say } from "./words.js";

/** @import {Span} from "./api.js" */

const panel = byId("alert", HTMLElement);
const text = byId("secret", HTMLElement);

/** @type {Map<string, string>} Each player's newest alert, until they dismiss it. */
const waiting = new Map();
/** @type {Set<string>} The bot sends its messages again after a lost connection. */
const seen = new Set();

/**
 * @param {string} id
 * @param {string} player
 * @param {Span[]} spans
 * @param {boolean} isNew One from before the page was loaded may have been dismissed, so it is not shown.
 */
export function addAlert(id, player, spans, isNew) {
  if (isNew && !seen.has(id)) waiting.set(player, spans.map((span) => span.text).join(""));
  seen.add(id);
}

/**
 * Shows the alert of `player`, or nothing if they have none.
 * @param {string} player
 */
export function showAlert(player) {
  const secret = waiting.get(player) ?? "";
  panel.hidden = !waiting.has(player);
  // A screen reader would read the same text again.
  if (text.textContent !== secret) text.textContent = secret;
  byId("audience", HTMLElement).textContent = say("only", PLAYERS.get(player)?.name);
  byId("dismiss", HTMLButtonElement).onclick = () => {
    waiting.delete(player);
    showAlert(player);
  };
}
