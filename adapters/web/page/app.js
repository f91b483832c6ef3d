// Who is playing in which chat, and which messages they see.

import { addAlert, showAlert } from "./alerts.js";
import { act, follow } from "./api.js";
import { Bubble } from "./bubble.js";
import { PLAYERS, ROOMS } from "./players.js";
import { Composer } from "./composer.js";
import { byId, make } from "./dom.js";
import { arrange, showToast } from "./notes.js";
import { ask } from "./prompt.js";
import { followNext, keepPlace, toEnd } from "./scroll.js";
import { nearest, say, translate } from "./words.js";

/** @import {Command, Message, News} from "./api.js" */

const MAX_MESSAGES = 500;
const MAX_SPOKEN = 5;

const log = byId("log", HTMLElement);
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
  run: (text) => send({ text }),
};

/** @param {{text?: string, data?: string, message?: string}} what */
async function send(what) {
  if (!what.data) followNext();
  const taken = await act({ player: seat.player, chat: chatOf(seat.room), lang: seat.lang, ...what });
  notice.textContent = taken ? "" : say("failed");
}

/** @param {News} news */
function receive(news) {
  const hadFocus = log.contains(document.activeElement);
  commands = news.commands ?? commands;
  const known = loaded ? new Set(bubbles.values()) : null;
  keepPlace(() => {
    news.messages.forEach(apply);
    for (const bubble of [...bubbles.values()].slice(0, -MAX_MESSAGES)) forget(bubble);
    loaded = true;
    const moved = draw();
    for (const bubble of bubbles.values()) {
      if (!known || known.has(bubble) || bubble.author || !isIn(bubble, seat.room)) continue;
      // An answer to this player alone must not arrive out of sight.
      if (moved.includes(bubble)) showToast(bubble.spoken);
      else if (bubble.only || seat.room === "private") followNext();
    }
  });
  // A board that was posted anew takes over the focus of the one that it replaces.
  if (hadFocus && document.activeElement === document.body) {
    const board = [...log.querySelectorAll(".keys:has(.key)")].pop();
    (board?.querySelector("button") ?? byId("text", HTMLElement)).focus({ preventScroll: true });
  }
}

/** @param {Message} message */
function apply(message) {
  const { id, only, content } = message;
  const known = bubbles.get(id);
  if (!content) return known && forget(known);
  if (content.alert && only) return addAlert(id, only, content.spans, loaded);
  const bubble = known ?? new Bubble(message, handlers, bubbles.get(content.replyTo ?? ""));
  bubbles.set(id, bubble);
  if (!bubble.show(content) || !loaded) return;
  bubble.unread = true;
  if (!isIn(bubble, seat.room) || bubble.author === seat.player) return;
  spoken.append(make("p", "", bubble.spoken));
  while (spoken.children.length > MAX_SPOKEN) spoken.firstChild?.remove();
}

/** @param {Bubble} bubble */
function forget(bubble) {
  bubbles.delete(bubble.id);
  bubble.element.remove();
}

/** Shows the chat, and returns the messages that it moved above a board. */
function draw() {
  const all = [...bubbles.values()];
  const here = all.filter((bubble) => isIn(bubble, seat.room));
  for (const bubble of here) {
    bubble.unread = false;
    bubble.label(seat.player);
    if (!bubble.element.isConnected) log.append(bubble.element);
  }
  for (const [room, dot] of dots) dot.hidden = !all.some((bubble) => bubble.unread && isIn(bubble, room));
  const name = PLAYERS.get(seat.player)?.name;
  welcome.hidden = !loaded || log.children.length > 0;
  byId("intro", HTMLElement).textContent = say(seat.room === "private" ? "introPrivate" : "introGroup", name);
  composer.label(commands[seat.lang] ?? [], say("placeholder", name));
  showAlert(seat.player);
  return arrange(here);
}

/** @param {Partial<typeof seat>} change */
function sit(change) {
  Object.assign(seat, change);
  history.replaceState(null, "", `#${new URLSearchParams(seat)}`);
  translate(seat.lang);
  composer.reply(null);
  log.replaceChildren();
  spoken.replaceChildren();
  showToast("");
  draw();
  toEnd();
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

for (const [player, { name, initial, isAdmin }] of PLAYERS) {
  const avatar = Object.assign(make("span", `avatar ${player}`, initial), { ariaHidden: "true" });
  const label = make("span", "name", name);
  if (!isAdmin) label.appendChild(make("small")).dataset.text = "noAdmin";
  addChoice("players", player === seat.player, () => sit({ player }), [avatar, label]);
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

sit({});
let wasOnline = true;
follow(receive, (online) => {
  if (online !== wasOnline) notice.textContent = online ? "" : say("offline");
  wasOnline = online;
});
