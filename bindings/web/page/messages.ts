// The box in which the page says what is wrong. It only ever gets text.

import { element } from "./dom.js";

const box = element("message", HTMLElement);
const text = element("message-text", HTMLElement);

/** Tells the user what went wrong with a file. */
export function report(file: string, cause: unknown): void {
  text.append(`${file}: ${cause instanceof Error ? cause.message : String(cause)}\n`);
  box.hidden = false;
}

export function clearMessages(): void {
  text.replaceChildren();
  box.hidden = true;
}

element("dismiss", HTMLButtonElement).addEventListener("click", clearMessages);
