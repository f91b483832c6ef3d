// One message on the page. An edit changes it in place, so the picture does not blink and the focus stays.

import { PLAYERS } from "./players.js";
import { make } from "./dom.js";
import { say } from "./words.js";

/**
 * @import {Content, Key, Message, Span} from "./api.js"
 * @typedef {object} Handlers
 * @property {(bubble: Bubble, key: Key) => void} press
 * @property {(bubble: Bubble) => void} reply
 * @property {(command: string) => void} run
 */

/** The most characters in a note. */
const MAX_NOTE = 200;

export class Bubble {
  element = make("li", "message");
  /** Its first line, for a reply to quote. */
  summary = "";
  /** All that it says, for a screen reader. */
  spoken = "";
  unread = false;
  /** Whether it has a picture or buttons. */
  isBoard = false;
  /** Whether it is one short line from the bot with nothing to copy, such as a refusal. */
  isNote = false;
  #source = "";
  #name = make("b");
  #audience = make("span", "audience");
  #reply = make("button", "reply");
  #quote = make("blockquote");
  #picture = make("img", "picture");
  #text = make("p", "text");
  #keys = make("div", "keys");
  #handlers;

  /**
   * @param {Message} message
   * @param {Handlers} handlers
   * @param {Bubble} [quoted]
   */
  constructor({ id, chat, only, content }, handlers, quoted) {
    this.id = id;
    this.chat = chat;
    this.only = only;
    this.author = content?.author;
    this.#handlers = handlers;

    const player = PLAYERS.get(this.author ?? "");
    const avatar = make("span", `avatar ${player ? this.author : "bot"}`, player?.initial);
    avatar.ariaHidden = "true";
    const byline = make("div", "byline");
    byline.append(avatar, this.#name);
    if (only) byline.append(this.#audience);
    if (!player) byline.append(this.#reply);
    this.#reply.onclick = () => handlers.reply(this);
    const card = make("div", "card");
    this.#quote.textContent = quoted?.summary ?? "";
    card.append(this.#quote, this.#text, this.#keys);
    this.element.classList.toggle("whisper", only !== null);
    this.element.append(byline, card);
  }

  /**
   * Labels it in the page's language, as `player` sees it.
   * @param {string} player
   */
  label(player) {
    this.element.classList.toggle("mine", this.author === player);
    this.#name.textContent = PLAYERS.get(this.author ?? "")?.name ?? say("title");
    this.#audience.textContent = say("only", PLAYERS.get(this.only ?? "")?.name);
    this.#reply.textContent = say("reply");
  }

  /**
   * Shows `content`, and says whether that changed anything.
   * @param {Content} content
   */
  show(content) {
    const source = JSON.stringify(content);
    if (source === this.#source) return false;
    this.#source = source;

    const { picture, spans, rows } = content;
    const text = spans.map((span) => span.text).join("");
    this.spoken = [picture?.alt, text].filter(Boolean).join("\n");
    this.summary = this.spoken.split("\n", 1)[0];
    this.isBoard = Boolean(picture) || rows.length > 0;
    const isShort = text.length <= MAX_NOTE && !text.includes("\n");
    this.isNote = !this.author && !this.isBoard && isShort && !spans.some((it) => it.style === "code" || it.url);
    this.element.classList.toggle("board", this.isBoard);
    if (picture) {
      const { png, alt, width, height } = picture;
      Object.assign(this.#picture, { src: `data:image/png;base64,${png}`, alt, width, height });
      this.#text.before(this.#picture);
    } else {
      this.#picture.remove();
    }
    this.#text.replaceChildren(...spans.map((span) => drawSpan(span, this.#handlers)));
    this.#showKeys(rows);
    return true;
  }

  /**
   * Buttons are reused by position, counted from the last row, so an edit does not swallow a tap that has begun.
   * @param {Key[][]} rows
   */
  #showKeys(rows) {
    const focused = this.#keys.contains(document.activeElement) ? document.activeElement : null;
    const label = focused?.textContent ?? "";
    const wasPrimary = focused?.classList.contains("primary");
    const place = this.#allKeys().findIndex((key) => key === focused);

    while (this.#keys.children.length > rows.length) this.#keys.firstChild?.remove();
    while (this.#keys.children.length < rows.length) this.#keys.prepend(make("div", "row"));
    rows.forEach((keys, y) => {
      const row = this.#keys.children[y];
      keys.forEach((key, x) => {
        const old = row.children.item(x);
        const element = this.#drawKey(key, old);
        if (!old) row.append(element);
        else if (old !== element) old.replaceWith(element);
      });
      while (row.children.length > keys.length) row.lastChild?.remove();
    });

    if (!focused) return;
    const keys = this.#allKeys();
    const heir =
      keys.find((key) => key.textContent === label) ??
      keys.find((key) => wasPrimary && key.classList.contains("primary")) ??
      keys.find((key) => key === focused) ??
      keys[Math.min(place, keys.length - 1)];
    (heir ?? this.#reply).focus({ preventScroll: true });
  }

  #allKeys() {
    return [.../** @type {NodeListOf<HTMLElement>} */ (this.#keys.querySelectorAll(".key"))];
  }

  /**
   * @param {Key} key
   * @param {?Element} old
   */
  #drawKey(key, old) {
    const element = drawLink(key.url) ?? (old instanceof HTMLButtonElement ? old : make("button"));
    element.className = `key ${key.emphasis}`;
    element.textContent = key.label;
    if (element instanceof HTMLButtonElement) {
      element.disabled = key.data === null;
      element.onclick = () => this.#handlers.press(this, key);
    }
    return element;
  }
}

/**
 * @param {Span} span
 * @param {Handlers} handlers
 */
function drawSpan({ text, style, url }, { run }) {
  if (style === "command") return Object.assign(make("button", "command", text), { onclick: () => run(text) });
  if (style === "mention") return make("mark", "", text);
  const element = drawLink(url) ?? make(style === "bold" ? "strong" : style === "code" ? "code" : "span");
  element.textContent = text;
  return element;
}

/**
 * Nothing but a web address becomes a link.
 * @param {?string} [url]
 */
function drawLink(url) {
  if (!url || !/^https?:\/\//i.test(url)) return null;
  return Object.assign(make("a"), { href: url, target: "_blank", rel: "noopener noreferrer" });
}
