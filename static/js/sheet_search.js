// The sheet's search box: its results close once they have been used, and follow a change of pins.
"use strict";

(() => {
  const box = document.getElementById("sheet-query");
  const found = document.getElementById("found");

  function close() {
    htmx.trigger(box.form, "htmx:abort");
    box.value = "";
    found.replaceChildren();
  }

  // After tabs.js has followed a result's link.
  addEventListener("click", (event) => {
    const isInside = event.composedPath().some((each) => each === box.form || each === found || each.id === "messages");
    if (box.value && (!isInside || event.target.closest("#found a"))) close();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && box.value) close();
    if (event.key !== "/" || event.target.matches("input, select, textarea")) return;
    event.preventDefault();
    box.focus();
  });

  found.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
    if (elt.matches(".uses-entry") && xhr.status === 200) close();
    else if (elt.matches("#found form") && xhr.status) htmx.trigger(box.form, "submit");
  });
})();
