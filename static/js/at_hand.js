// A link with data-opens shows its rule in place, one at a time. Without JavaScript it leads to a page.
"use strict";

(() => {
  let opened = null; // {from: the address of the link that opened it, url: what it shows, box}

  const opener = () => [...document.querySelectorAll("a[data-opens]")].find((link) => link.href === opened.from && !opened.box.contains(link));

  function close() {
    opener()?.removeAttribute("aria-expanded");
    opened.box.remove();
    opened = null;
  }

  // The panel that held the box may have been replaced, so it is put beside its link each time.
  function load() {
    const link = opener();
    if (!link) return close();
    link.setAttribute("aria-expanded", "true");
    if (!opened.box.isConnected) (link.closest("li") ?? link.parentElement).after(opened.box);
    return htmx.ajax("GET", opened.url, { source: opened.box, target: opened.box, swap: "innerHTML" });
  }

  async function show(url) {
    const { box } = Object.assign(opened, { url });
    await load();
    box.focus({ preventScroll: true });
    box.scrollIntoView({ block: "nearest" });
  }

  document.addEventListener("click", (event) => {
    if (opened && event.target.closest("[data-closes]")) {
      opener()?.focus();
      return close();
    }
    const link = event.target.closest("a[data-opens]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (event.detail > 1) return;
    if (opened?.box.contains(link)) return show(link.href);
    const again = opened?.url === link.href;
    if (opened) close();
    if (again) return;
    const box = document.createElement(link.closest("li") ? "li" : "div");
    Object.assign(box, { className: "rule-opened", tabIndex: -1 });
    opened = { from: link.href, box };
    show(link.href);
  });

  // Whatever changes the sheet may change the open rule's numbers too.

  let waiting;
  document.addEventListener("htmx:oobAfterSwap", () => {
    clearTimeout(waiting);
    waiting = setTimeout(() => opened && load(), 50);
  });
})();
