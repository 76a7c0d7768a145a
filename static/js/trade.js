// Keeps the Buy and trade panel in step with the page. Without this, each of its screens is a page of its own.
"use strict";

(() => {
  const body = () => document.getElementById("market-body");
  const open = (url) => htmx.ajax("GET", url, { source: body(), target: body() });
  let latest; // the last request for a whole screen

  // A link to a screen opens it in the panel. Outside the panel, such a link says data-market.
  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[data-market], #market a[href^="/inventories/"]');
    if (!link || !body() || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const fromOutside = !link.closest("#market");
    open(link.href).then(() => fromOutside && body().querySelector("[aria-current]")?.focus({ preventScroll: true }));
  });

  // After an action the panel shows the screen that the reply names, or brings its own up to date.
  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    if (!body() || requestConfig.verb !== "post" || !xhr.status) return;
    const next = xhr.getResponseHeader("X-Market");
    if (next) open(next);
    else if (requestConfig.path.startsWith("/inventories/")) htmx.trigger(document.body, "market:stale");
  });

  // Typing starts again from the first page; catching up with an action does not.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const page = document.getElementById("market-page");
    if (page && detail.triggeringEvent?.type === "market:stale") detail.parameters.page = page.value;
  });

  // A slow screen does not replace one that was asked for after it.
  document.addEventListener("htmx:beforeRequest", ({ detail }) => {
    if (detail.target === body() && detail.requestConfig.verb === "get") latest = detail.xhr;
  });
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const isScreen = detail.requestConfig.target === body() && detail.requestConfig.verb === "get";
    if (isScreen && detail.xhr !== latest) detail.shouldSwap = false;
  });

  // Until the price has followed a change, its button would buy what was chosen before.
  document.addEventListener("input", ({ target }) => {
    if (!target.closest("#market-view")) return;
    for (const button of document.querySelectorAll("[data-follows-form] button")) button.disabled = true;
  });
})();
