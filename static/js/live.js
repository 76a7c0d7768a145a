// Brings in what others at the table have changed. #live says where to ask; see templates/parties/live.html.
"use strict";

(() => {
  const PAUSE_MS = 2000;
  const STALLED_MS = 4000;
  const live = () => document.getElementById("live");
  let requests = 0; // that htmx has started or finished
  let startedAt = 0; // the latest of them

  // What was typed in any other control is typed.js's to keep.
  function isInUse(control) {
    if (control.matches(".htmx-request")) return true;
    return control.matches("button, a, summary") ? control.matches(":active") : control === document.activeElement;
  }

  const controlsInUse = (root) =>
    [...root.querySelectorAll("input, select, textarea, button, a, summary, .htmx-request")].filter(isInUse);
  const likeness = (element) => [element.tagName, ...["id", "action", "name", "href"].map((name) => element.getAttribute(name))].join();

  // Makes `old` read like `fresh`. A control in use is never moved, so it keeps its text, focus and keyboard.
  function patch(old, fresh, inUse) {
    if (inUse.includes(old)) return;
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
    // typed.js and place.js keep what was typed and the reader's place across whatever follows this event.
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
    startedAt = Date.now();
    if (isRefresh(detail)) requestsAtRefresh = requests;
  });
  document.addEventListener("htmx:afterRequest", () => requests++);
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!isRefresh(detail) || detail.xhr.status !== 200) return;
    detail.shouldSwap = false;
    if (requests === requestsAtRefresh) update(detail.target, parse(detail.serverResponse));
  });

  const say = (detail) => document.dispatchEvent(new CustomEvent("site:message", { detail }));

  function sayWhyShut(response) {
    const signIn = response.headers.get("X-Sign-In");
    if (signIn) {
      const link = { href: `${signIn}?${new URLSearchParams({ next: location.pathname })}`, textContent: "Sign in" };
      say({ text: "You are signed out, so this page has stopped updating.", level: "warning", link });
    } else {
      say({ text: "This page is no longer open to you: you are out of the party, or it was closed.", level: "warning" });
    }
  }

  // An offer or a gift may land far down the page, so it is announced.
  let heard = live()?.dataset.newsId;
  function announce() {
    const { newsId, news } = live().dataset;
    if (newsId === heard) return;
    heard = newsId;
    if (!news) return;
    say({ text: news });
    if (!document.querySelector('#market-status form[action$="/accept/"]')) return;
    const link = Object.assign(document.createElement("a"), { href: "#market", textContent: "See the offer" });
    link.addEventListener("click", () => setTimeout(() => link.parentElement.remove()));
    document.querySelector("#messages .message").append(" ", link);
  }

  const ranIt = live()?.dataset.runsIt;

  // Resolves to false once there is nothing left to watch.
  async function poll() {
    const isWaiting = Boolean(document.querySelector(".htmx-request"));
    if (document.hidden || (isWaiting && Date.now() - startedAt < STALLED_MS)) return true;
    const query = new URLSearchParams({ seen: live().dataset.seen });
    for (const field of document.querySelectorAll(".pack-view:not([type=checkbox]), .pack-view:checked")) {
      query.set(field.name, field.value);
    }
    const digests = [...document.querySelectorAll("[data-digest]")].map((panel) => panel.dataset.digest);
    const before = requests;
    const options = { headers: { "X-Panels": digests.join(" ") }, signal: AbortSignal.timeout(15000) };
    const response = await fetch(`${live().dataset.poll}?${query}`, options);
    if (response.status === 404) {
      sayWhyShut(response);
      return false;
    }
    const html = response.status === 200 ? await response.text() : "";
    // An action made meanwhile has shown something newer.
    if (html && requests === before) show(html);
    // The stalled reply may yet come, and show something older.
    if (isWaiting) live().dataset.seen = "";
    // A game master's page has other panels, for which this one has no place.
    if (live().dataset.runsIt !== ranIt) location.reload();
    announce();
    return true;
  }

  async function watch() {
    // A phone drops off the network now and then; the next poll catches up.
    if (await poll().catch(() => true)) setTimeout(watch, PAUSE_MS);
  }

  if (live()) setTimeout(watch, PAUSE_MS);
})();
