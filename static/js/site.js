// What every page shares. All of it is a convenience: the site works without JavaScript.
"use strict";

(() => {
  const messages = document.getElementById("messages");
  const GOOD_NEWS_MS = 10000;

  // Messages. Other scripts show one by dispatching "site:message" with {text, level, link} on the document.

  function say(text, level, link) {
    const message = document.createElement("div");
    message.className = `message ${level}`;
    message.textContent = text;
    if (link) message.append(" ", Object.assign(document.createElement("a"), link));
    messages.replaceChildren(message);
  }

  function makeDismissable() {
    for (const message of messages.querySelectorAll(".message:not(:has(.dismiss))")) {
      // Refusals and offers stay until they are dismissed or replaced.
      if (!message.matches(".error, .warning, :has(a, button)")) setTimeout(() => message.remove(), GOOD_NEWS_MS);
      const button = document.createElement("button");
      button.type = "button";
      button.className = "dismiss";
      button.setAttribute("aria-label", "Dismiss");
      button.addEventListener("click", () => message.remove());
      message.append(button);
    }
  }

  // Good news makes way as soon as the reader moves on to another control.
  document.addEventListener(
    "click",
    ({ target, detail: clicks }) => {
      if (clicks > 1 || !target.closest("main :is(a, button, input, select, textarea, summary, .stat)")) return;
      for (const message of messages.querySelectorAll(".success, .info")) message.remove();
    },
    true,
  );

  makeDismissable();
  new MutationObserver(makeDismissable).observe(messages, { childList: true });
  document.addEventListener("site:message", ({ detail }) => say(detail.text, detail.level ?? "info", detail.link));

  // An action that fails says so.

  const FAILURES = {
    403: "Your session has expired, so nothing was changed. Reload the page and try again.",
    404: "That is no longer here, or your session has expired. Reload the page.",
    413: "That is too large to send.",
    429: "That was too many in a short time. Wait a little and try again.",
    503: "The site cannot reach its database just now. Try again in a moment.",
  };
  const RETRY = "Press it again: it will not be done twice.";

  document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
    const isPlain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    const fallback = `Something went wrong on the server (error ${xhr.status}). Reload the page and try again.`;
    say((isPlain && xhr.responseText.slice(0, 300)) || FAILURES[xhr.status] || fallback, "error");
  });
  // On the request itself, since its form may have left the page by then.
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
    xhr.addEventListener("error", () => say(`The site could not be reached. Check your connection. ${RETRY}`, "error"));
    xhr.addEventListener("timeout", () => say(`The site took too long to answer. ${RETRY}`, "error"));
  });

  // Replacing panels is most of a tap's time. This listens on the window, since others may first call the swap off.

  window.addEventListener("htmx:oobBeforeSwap", ({ defaultPrevented, detail }) => {
    const { target, fragment } = detail;
    const replacesTarget = detail.shouldSwap && !defaultPrevented && fragment instanceof DocumentFragment;
    if (!replacesTarget) return;
    const fresh = fragment.firstElementChild;
    // A digest may stand for what a panel is drawn from, which can change and leave the panel as it was.
    if (target.dataset.digest && target.innerHTML === fresh.innerHTML) {
      Object.assign(target.dataset, fresh.dataset);
      detail.shouldSwap = false;
      return;
    }
    // htmx sends events to each element that it removes, so the rows that are not in use go first.
    for (const row of target.querySelectorAll("li:not(:focus-within, .htmx-request, :has(.htmx-request))")) row.remove();
  });

  // Escape hides a number's parts without moving the focus.

  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && target.matches(".stat")) target.classList.add("shut");
  });
  for (const type of ["focusout", "click"]) {
    document.addEventListener(type, ({ target }) => target.closest(".stat.shut")?.classList.remove("shut"));
  }

  // <button data-copy="#id"> copies that element's value or text.

  async function copy(source) {
    const text = source.value ?? source.textContent;
    if (navigator.clipboard) return navigator.clipboard.writeText(text);
    // Plain HTTP, as on a home network, has no clipboard API.
    const area = Object.assign(document.createElement("textarea"), { value: text, className: "visually-hidden" });
    const button = document.activeElement;
    button.after(area);
    area.select();
    const copied = document.execCommand("copy");
    area.remove();
    button.focus();
    if (!copied) throw new Error("The browser refused to copy.");
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-copy]");
    if (!button) return;
    copy(document.querySelector(button.dataset.copy)).then(
      () => say("Copied.", "success"),
      () => say("The browser would not copy. Select the text and copy it by hand.", "error"),
    );
  });
})();
