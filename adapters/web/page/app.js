// Who is playing in which chat, and which messages they see.

import { act, follow } from "./api.js";
import { Bubble } from "./bubble.js";
import { PLAYERS, ROOMS } from "./cast.js";
import { Composer } from "./composer.js";
import { byId, make } from "./dom.js";
import { ask } from "./prompt.js";
import { nearest, say, translate } from "./words.js";

/** @import {Command, Message, News} from "./api.js" */

const MAX_MESSAGES = 500;
const MAX_SPOKEN = 5;
/** Within so many pixels of the end, the chat follows what arrives. */
const NEAR_END = 80;

const log = byId("log", HTMLElement);
const scroller = byId("scroller", HTMLElement);
const welcome = byId("welcome", HTMLElement);
const notice = byId("status", HTMLElement);
const spoken = byId("spoken", HTMLElement);
const language = byId("lang", HTMLSelectElement);

/** The seat is kept in the address, so that it survives a reload and each tab has its own. */
const saved = new URLSearchParams(location.hash.slice(1));
const seat = {
  player: [...PLAYERS.keys()].find((id) => id === saved.get("player")) ?? "ann",
  room: ROOMS.find((id) => id === saved.get("room")) ?? "private",
  lang: nearest(saved.get("lang") ?? navigator.language),
};
/** @type {Map<string, Bubble>} Every chat's messages, oldest first. */
const bubbles = new Map();
/** @type {Record<string, Command[]>} */
let commands = {};
let loaded = false;
let following = true;

const composer = new Composer((text, message) => send({ text, message }));
const chatOf = (/** @type {string} */ room) => (room === "private" ? seat.player : room);
const isIn = (/** @type {Bubble} */ bubble, /** @type {string} */ room) =>
  bubble.chat === chatOf(room) && (bubble.only ?? seat.player) === seat.player;

/** @type {import("./bubble.js").Handlers} */
const handlers = {
  press({ id: message }, { data, prompt }) {
    if (data === null) return;
    if (prompt === null) send({ data, message });
    else ask(prompt, (text) => send({ data, message, text }));
  },
  reply: (bubble) => composer.reply(bubble),
};

/** @param {{text?: string, data?: string, message?: string}} what */
async function send(what) {
  if (!what.data) following = true;
  const taken = await act({ player: seat.player, chat: chatOf(seat.room), lang: seat.lang, ...what });
  notice.textContent = taken ? "" : say("failed");
}

/** @param {News} news */
function receive(news) {
  const hadFocus = log.contains(document.activeElement);
  commands = news.commands ?? commands;
  news.messages.forEach(apply);
  for (const bubble of [...bubbles.values()].slice(0, -MAX_MESSAGES)) forget(bubble);
  loaded = true;
  draw();
  // A board that was posted anew takes over the focus of the one that it replaces.
  if (hadFocus && document.activeElement === document.body) {
    const board = [...log.querySelectorAll(".keys:has(.key)")].pop();
    (board?.querySelector("button") ?? byId("text", HTMLElement)).focus({ preventScroll: true });
  }
}

/** @param {Message} message */
function apply(message) {
  const { id, content } = message;
  const known = bubbles.get(id);
  if (!content) return known && forget(known);
  const bubble = known ?? new Bubble(message, handlers, bubbles.get(content.replyTo ?? ""));
  bubbles.set(id, bubble);
  if (!bubble.show(content) || !loaded) return;
  bubble.unread = true;
  if (!isIn(bubble, seat.room) || bubble.author === seat.player) return;
  // An answer to this player alone must not arrive out of sight.
  if (!known && (bubble.only || seat.room === "private")) following = true;
  spoken.append(make("p", "", bubble.spoken));
  while (spoken.children.length > MAX_SPOKEN) spoken.firstChild?.remove();
}

/** @param {Bubble} bubble */
function forget(bubble) {
  bubbles.delete(bubble.id);
  bubble.element.remove();
}

function draw() {
  const all = [...bubbles.values()];
  for (const bubble of all) {
    if (!isIn(bubble, seat.room)) continue;
    bubble.unread = false;
    bubble.label(seat.player);
    if (!bubble.element.isConnected) log.append(bubble.element);
  }
  for (const [room, dot] of dots) dot.hidden = !all.some((bubble) => bubble.unread && isIn(bubble, room));
  const name = PLAYERS.get(seat.player)?.name;
  welcome.hidden = !loaded || log.children.length > 0;
  byId("intro", HTMLElement).textContent = say(seat.room === "private" ? "introPrivate" : "introGroup", name);
  composer.label(commands[seat.lang] ?? [], say("placeholder", name));
  keepUp();
}

function keepUp() {
  if (following) scroller.scrollTop = welcome.hidden ? scroller.scrollHeight : 0;
}

/** @param {Partial<typeof seat>} change */
function sit(change) {
  Object.assign(seat, change);
  history.replaceState(null, "", `#${new URLSearchParams(seat)}`);
  translate(seat.lang);
  composer.reply(null);
  log.replaceChildren();
  spoken.replaceChildren();
  following = true;
  draw();
}

/**
 * Adds a radio button to the fieldset `group`.
 * @param {string} group
 * @param {boolean} checked
 * @param {() => void} onchange
 * @param {HTMLElement[]} parts
 */
function addChoice(group, checked, onchange, parts) {
  const label = make("label");
  label.append(Object.assign(make("input"), { type: "radio", name: group, checked, onchange }), ...parts);
  byId(group, HTMLElement).append(label);
}

for (const [player, { name, initial }] of PLAYERS) {
  const avatar = Object.assign(make("span", `avatar ${player}`, initial), { ariaHidden: "true" });
  addChoice("players", player === seat.player, () => sit({ player }), [avatar, make("span", "name", name)]);
}
const dots = new Map(ROOMS.map((room) => [room, Object.assign(make("span", "dot"), { role: "img" })]));
for (const [room, dot] of dots) {
  const name = make("span");
  name.dataset.text = room;
  dot.dataset.label = "unread";
  addChoice("chats", room === seat.room, () => sit({ room }), [name, dot]);
}
for (const button of welcome.querySelectorAll("button")) button.onclick = () => send({ text: button.value });
language.value = seat.lang;
language.onchange = () => sit({ lang: language.value });

let lastTop = 0;
scroller.onscroll = () => {
  // Only scrolling up lets go: a board that grows also moves the end away.
  const isNearEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END;
  following = isNearEnd || (following && scroller.scrollTop >= lastTop);
  lastTop = scroller.scrollTop;
};
const resizes = new ResizeObserver(keepUp);
resizes.observe(scroller);
resizes.observe(log);

sit({});
let wasOnline = true;
follow(receive, (online) => {
  if (online !== wasOnline) notice.textContent = online ? "" : say("offline");
  wasOnline = online;
});
