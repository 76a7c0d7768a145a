// Brings in what others at the table have changed. #live says where to ask; see templates/parties/live.html.
"use strict";

(() => {
  const PAUSE_MS = 2000;
  const live = () => document.getElementById("live");
  let requests = 0; // that htmx has started or finished

  function isInUse(control) {
    if (control.matches("button, a, summary")) return control.matches(":active");
    if (control.type === "hidden") return false;
    if (control === document.activeElement) return true;
    if (control.matches("select")) {
      return control.selectedIndex !== Math.max(0, [...control.options].findIndex((option) => option.defaultSelected));
    }
    return control.value !== control.defaultValue || control.checked !== control.defaultChecked;
  }

  const controlsInUse = (root) => [...root.querySelectorAll("input, select, textarea, button, a, summary")].filter(isInUse);
  const likeness = (element) => [element.tagName, ...["id", "action", "name", "href"].map((name) => element.getAttribute(name))].join();

  // Makes `old` read like `fresh`. A control in use is never moved, so it keeps its text, focus and keyboard.
  function patch(old, fresh, inUse) {
    if (inUse.includes(old)) {
      if (old.matches("select") && old !== document.activeElement) {
        const chosen = old.value;
        old.replaceChildren(...fresh.children);
        old.value = chosen;
      }
      return;
    }
    const kept = new Map(); // by the fresh child that each stands in for
    const alike = (parent, child) => [...parent.children].filter((each) => likeness(each) === likeness(child));
    for (const child of old.children) {
      if (!inUse.some((control) => child.contains(control))) continue;
      const twin = alike(fresh, child)[alike(old, child).indexOf(child)];
      if (twin) kept.set(twin, child);
    }
    const staying = new Set(kept.values());
    for (const node of [...old.childNodes]) if (!staying.has(node)) node.remove();
    let next = old.firstChild;
    for (const node of [...fresh.childNodes]) {
      if (kept.has(node)) {
        patch(kept.get(node), node, inUse);
        next = kept.get(node).nextSibling;
      } else {
        old.insertBefore(node, next);
      }
    }
  }

  function update(old, fresh) {
    patch(old, fresh, controlsInUse(old));
    htmx.process(old);
  }

  const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;

  function show(html) {
    // place.js keeps the reader's place across whatever follows this event.
    htmx.trigger(document.body, "live:beforeSwap");
    for (const fresh of parse(html).querySelectorAll("[hx-swap-oob]")) {
      const old = document.getElementById(fresh.id);
      if (!old) continue;
      Object.assign(old.dataset, fresh.dataset);
      update(old, fresh);
    }
    htmx.trigger(document.body, "market:stale", { byOthers: true });
  }

  // The open shop or trade screen fetches itself again, and its reply is brought in just as gently.
  let requestsAtRefresh;
  const isRefresh = (detail) => detail.requestConfig?.triggeringEvent?.detail?.byOthers;
  document.addEventListener("htmx:beforeRequest", ({ detail }) => {
    requests++;
    if (isRefresh(detail)) requestsAtRefresh = requests;
  });
  document.addEventListener("htmx:afterRequest", () => requests++);
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!isRefresh(detail) || detail.xhr.status !== 200) return;
    detail.shouldSwap = false;
    if (requests === requestsAtRefresh) update(detail.target, parse(detail.serverResponse));
  });

  // An offer or a gift may land far down the page, so it is announced.
  let heard = live()?.dataset.newsId;
  function announce() {
    const { newsId, news } = live().dataset;
    if (newsId === heard) return;
    heard = newsId;
    if (!news) return;
    document.dispatchEvent(new CustomEvent("site:message", { detail: { text: news } }));
    if (!document.querySelector('#market-status form[action$="/accept/"]')) return;
    const link = Object.assign(document.createElement("a"), { href: "#market", textContent: "See the offer" });
    link.addEventListener("click", () => setTimeout(() => link.parentElement.remove()));
    document.querySelector("#messages .message").append(" ", link);
  }

  // Resolves to false once there is nothing left to watch.
  async function poll() {
    if (document.hidden || document.querySelector(".htmx-request")) return true;
    const query = new URLSearchParams({ seen: live().dataset.seen });
    for (const field of document.querySelectorAll(".pack-view:not([type=checkbox]), .pack-view:checked")) {
      query.set(field.name, field.value);
    }
    const digests = [...document.querySelectorAll("[data-digest]")].map((panel) => panel.dataset.digest);
    const before = requests;
    const options = { headers: { "X-Panels": digests.join(" ") }, signal: AbortSignal.timeout(15000) };
    const response = await fetch(`${live().dataset.poll}?${query}`, options);
    if (response.status === 404) {
      const text = "This page is no longer open to you: you are out of the party, or it was closed.";
      document.dispatchEvent(new CustomEvent("site:message", { detail: { text, level: "warning" } }));
      return false;
    }
    const html = response.status === 200 ? await response.text() : "";
    // An action made meanwhile has shown something newer.
    if (html && requests === before) show(html);
    announce();
    return true;
  }

  async function watch() {
    // A phone drops off the network now and then; the next poll catches up.
    if (await poll().catch(() => true)) setTimeout(watch, PAUSE_MS);
  }

  if (live()) setTimeout(watch, PAUSE_MS);
})();
