// Where the chat is scrolled to. As in a chat app, a message that changes height grows upward.

import { byId } from "./dom.js";

/** Within so many pixels of the end, the chat follows what arrives. */
const NEAR_END = 80;

const log = byId("log", HTMLElement);
const scroller = byId("scroller", HTMLElement);
let following = true;

const edges = (/** @type {Element} */ element) => element.getBoundingClientRect();
/** The messages as they are shown, the lowest first. */
const upward = () => [...log.children].sort((a, b) => edges(b).bottom - edges(a).bottom);

/** Has the chat scroll to the next message that arrives. */
export function followNext() {
  following = true;
}

/** Scrolls to the last message, or to the top of an empty chat's welcome. */
export function toEnd() {
  following = true;
  scroller.scrollTop = log.children.length ? scroller.scrollHeight : 0;
}

/**
 * Changes the messages. The lowest one in view keeps its bottom edge, unless there is a new one to follow.
 * @param {() => void} change
 */
export function keepPlace(change) {
  const before = upward();
  const anchor = before.find((message) => edges(message).top < edges(scroller).bottom);
  const bottom = anchor ? edges(anchor).bottom : 0;
  change();
  if (following && (upward()[0] !== before[0] || !anchor?.isConnected)) toEnd();
  else if (anchor?.isConnected) scroller.scrollTop += edges(anchor).bottom - bottom;
}

scroller.onscroll = () => {
  following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END;
};
new ResizeObserver(() => following && toEnd()).observe(scroller);
