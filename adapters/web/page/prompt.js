// The dialog that a button such as Guess opens.

import { byId, isComposing } from "./dom.js";

const dialog = byId("prompt", HTMLDialogElement);
const form = byId("answering", HTMLFormElement);
const input = byId("answer", HTMLInputElement);

byId("cancel", HTMLButtonElement).onclick = () => dialog.close();
input.addEventListener("keydown", (event) => {
  if (isComposing(event) && (event.key === "Enter" || event.key === "Escape")) event.preventDefault();
});

/**
 * @param {string} question
 * @param {(text: string) => void} onAnswer Not called if the player cancels.
 */
export function ask(question, onAnswer) {
  byId("question", HTMLElement).textContent = question;
  input.value = "";
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!input.value.trim()) return;
    dialog.close();
    onAnswer(input.value.trim());
  };
  dialog.showModal();
}
