// Conveniences for the inventory panels, which work without them.
"use strict";

(() => {
  // A form that did its job is emptied; a refused one keeps what was typed.
  document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
    if (xhr.status !== 200 || !elt.matches("form[data-resets]")) return;
    for (const input of elt.querySelectorAll("input:not([type=hidden])")) input.value = input.defaultValue;
  });

  // So is one whose refusal was answered with a button in the message, such as "Use the name Dagger 2".
  document.addEventListener("htmx:beforeSwap", ({ detail: { xhr, requestConfig } }) => {
    if (xhr.status !== 200 || !requestConfig.elt.matches("#messages form")) return;
    for (const form of document.querySelectorAll("form[data-resets]")) {
      if (form.getAttribute("action") !== requestConfig.path) continue;
      for (const input of form.querySelectorAll("input:not([type=hidden])")) input.value = input.defaultValue;
    }
  });

  // An equipped item's details open below the figure, which on a phone is out of sight.
  document.addEventListener("htmx:afterSettle", ({ detail }) => {
    if (!detail.requestConfig?.elt.matches(".doll .item-name")) return;
    document.querySelector("#equipped #item-details")?.scrollIntoView({ block: "nearest" });
  });
})();
