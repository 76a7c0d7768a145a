// A tap acts once. The server knows a repeated request by its token; this keeps the token right, and keeps a second
// tap off whatever the first one's reply put under the finger.
"use strict";

(() => {
  // A request that got no answer may have been carried out. Sent again it keeps its token, whatever a poll or another
  // reply has put in the form since.

  const NOT_ASKED = ["token", "csrfmiddlewaretoken", "find", "broken", "open"]; // as in inventory/web/once.py
  const unanswered = new Map(); // the token, by what was asked
  const askedBy = ({ path, formData }) => JSON.stringify([path, [...formData].filter(([name]) => !NOT_ASKED.includes(name))]);

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb !== "post" || !detail.formData.has("token")) return;
    const asked = (detail.asked = askedBy(detail));
    if (unanswered.has(asked)) detail.formData.set("token", unanswered.get(asked));
    unanswered.set(asked, detail.formData.get("token"));
  });

  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    xhr.addEventListener("load", () => xhr.status < 500 && unanswered.delete(requestConfig.asked));
  });

  // A reply gives a new token to every form that stays. Setting each value takes a fraction of the time of a swap.

  document.addEventListener("htmx:oobBeforeSwap", (event) => {
    const { target, fragment } = event.detail;
    if (!target.matches(".lasting-token")) return;
    target.value = fragment.firstElementChild.value;
    event.preventDefault();
  });

  // Someone who comes back to a form means to use it anew, even with the same values.

  window.addEventListener("pageshow", () => {
    const token = crypto.getRandomValues(new Uint32Array(3)).join("-");
    for (const field of document.querySelectorAll('input[type="hidden"][name="token"]')) field.value = token;
  });

  // The buttons that a reply leaves under the finger wait a moment: Equip may have become Unequip, or the next row
  // may have moved up.

  const WAIT_MS = 500;
  const FINGER_PX = 20;
  let tap = null;

  function holdButtonsAt({ x, y }) {
    for (const button of document.querySelectorAll('button:not([type="button"], [aria-disabled])')) {
      if (button.checkVisibility?.() === false) continue; // Measuring it would lay out the closed fold that it is in.
      const { left, right, top, bottom } = button.getBoundingClientRect();
      if (Math.max(left - x, x - right, top - y, y - bottom) > FINGER_PX) continue;
      button.setAttribute("aria-disabled", "true");
      setTimeout(() => button.removeAttribute("aria-disabled"), WAIT_MS);
    }
  }

  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig.verb !== "post" || !tap) return;
    const at = tap;
    tap = null;
    xhr.addEventListener("loadend", () => xhr.status && holdButtonsAt(at));
  });

  // The second half of a double click may even land on the next page. A form without a token says <button data-once>.
  // A button that sends nothing, such as a stepper's +, counts every tap.

  window.addEventListener(
    "click",
    (event) => {
      const button = event.target.closest("button");
      const sends = button?.type === "submit" && button.form?.elements.token;
      const isSecond = event.detail > 1 && (sends || button?.matches("[data-once]"));
      if (isSecond || button?.matches('[aria-disabled="true"]')) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        tap = button?.type === "submit" && event.detail ? { x: event.clientX, y: event.clientY } : null;
      }
    },
    true,
  );
})();
