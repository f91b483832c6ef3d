// The line that a player types in, with its command completion and the message that it replies to.

import { complete } from "./complete.js";
import { byId, isComposing, make } from "./dom.js";

/**
 * @import {Command} from "./api.js"
 * @import {Offer} from "./complete.js"
 */

const form = byId("composer", HTMLFormElement);
const input = byId("text", HTMLInputElement);
const list = byId("offers", HTMLElement);
const replying = byId("replying", HTMLElement);

export class Composer {
  /** @type {Command[]} */
  #commands = [];
  /** @type {Offer[]} */
  #offers = [];
  /** The offer that Enter takes, or -1. */
  #chosen = -1;
  /** @type {string | undefined} */
  #replyTo;

  /** @param {(text: string, replyTo?: string) => void} onSend */
  constructor(onSend) {
    form.onsubmit = (event) => {
      event.preventDefault();
      if (!input.value.trim()) return;
      onSend(input.value.trim(), this.#replyTo);
      input.value = "";
      this.reply(null);
      this.#offer([]);
    };
    input.oninput = () => this.#complete();
    input.onblur = () => this.#offer([]);
    input.onkeydown = (event) => this.#onKey(event);
    // A tap on a button or an offer leaves the focus, and so a phone's keyboard, where it is.
    form.onmousedown = (event) => {
      if (event.target !== input) event.preventDefault();
    };
    byId("unreply", HTMLElement).onclick = () => {
      this.reply(null);
      input.focus();
    };
    byId("slash", HTMLElement).onclick = () => {
      input.focus();
      this.#offer(list.hidden ? complete(this.#commands, "/").offers : []);
    };
  }

  /**
   * @param {Command[]} commands
   * @param {string} placeholder
   */
  label(commands, placeholder) {
    this.#commands = commands;
    input.placeholder = placeholder;
  }

  /** @param {?{id: string, summary: string}} message */
  reply(message) {
    this.#replyTo = message?.id;
    replying.hidden = !message;
    byId("quote", HTMLElement).textContent = message?.summary ?? "";
    if (message) input.focus();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const count = this.#offers.length;
    if (isComposing(event)) {
      // That Enter picks a candidate, and must not also submit the form.
      if (event.key !== "Enter") return;
    } else if (event.key === "Escape") {
      if (count) this.#offer([]);
      else this.reply(null);
    } else if (count && event.key === "ArrowDown") {
      this.#choose((this.#chosen + 1) % count);
    } else if (count && event.key === "ArrowUp") {
      this.#choose((Math.max(this.#chosen, 0) + count - 1) % count);
    } else if (this.#chosen >= 0 && (event.key === "Enter" || (event.key === "Tab" && !event.shiftKey))) {
      this.#take(this.#offers[this.#chosen]);
    } else {
      return;
    }
    event.preventDefault();
  }

  #complete() {
    const { offers, takesFirst } = complete(this.#commands, input.value);
    this.#offer(offers);
    if (takesFirst) this.#choose(0);
  }

  /** @param {Offer[]} offers */
  #offer(offers) {
    this.#offers = offers;
    this.#chosen = -1;
    const draw = (/** @type {Offer} */ offer, /** @type {number} */ at) => {
      const option = Object.assign(make("li"), { id: `offer-${at}`, role: "option" });
      option.append(make("code", "", offer.label), make("span", "", offer.about));
      option.onclick = () => this.#take(offer);
      return option;
    };
    list.replaceChildren(...offers.map(draw));
    list.hidden = offers.length === 0;
    input.ariaExpanded = String(!list.hidden);
    input.removeAttribute("aria-activedescendant");
  }

  /** @param {number} chosen */
  #choose(chosen) {
    this.#chosen = chosen;
    [...list.children].forEach((option, at) => (option.ariaSelected = String(at === chosen)));
    list.children[chosen].scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", `offer-${chosen}`);
  }

  /** @param {Offer} offer */
  #take({ line }) {
    input.value = line;
    this.#offer(complete(this.#commands, line).offers.filter((offer) => offer.line !== line));
  }
}
