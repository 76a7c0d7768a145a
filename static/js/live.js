// Brings in what others at the table have changed. #live says where to ask; see templates/parties/live.html.
// A stream from the same address says when to ask. Without one, the page asks every two seconds.
"use strict";

(() => {
  const PAUSE_MS = 2000;
  const SAFETY_MS = 60000; // between polls while the stream is open
  const BUSY_MS = 100; // until it looks again whether this page's own action has been answered
  const SILENT_MS = 40000; // the server says something every 15 seconds
  const REFUSED_MS = 30000;
  const CATCHING_UP_MS = 1000;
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
    if (fresh.dataset?.digest) old.dataset.digest = fresh.dataset.digest; // a whole reply has no dataset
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

  // Resolves to "current", "busy" (this page's own action is in the way), "stalled" or "shut". It rejects on a failure.
  async function poll() {
    const isWaiting = Boolean(document.querySelector(".htmx-request"));
    if (isWaiting && Date.now() - startedAt < STALLED_MS) return "busy";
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
      return "shut";
    }
    if (!response.ok) throw new Error(`The poll got ${response.status}.`);
    const html = response.status === 200 ? await response.text() : "";
    // An action made meanwhile may have shown something newer.
    if (html && requests !== before) return "busy";
    if (html) show(html);
    // The stalled reply may yet come, and show something older.
    if (isWaiting) live().dataset.seen = "";
    // A game master's page has other panels, for which this one has no place.
    if (live().dataset.runsIt !== ranIt) location.reload();
    announce();
    return isWaiting ? "stalled" : "current";
  }

  // Apart from the messages, so that it neither hides one nor is replaced by one.
  const state = Object.assign(document.createElement("div"), { id: "live-state", className: "no-print" });
  state.setAttribute("role", "status");
  const NOT_CONNECTED = "Not connected. This page will catch up by itself.";
  let slowTimer;
  function sayState(text) {
    clearTimeout(slowTimer);
    if (state.textContent !== text) state.textContent = text;
  }

  let stream = null;
  let listenAt = 0; // no sooner
  let silenceTimer;
  const isListening = () => stream?.readyState === EventSource.OPEN;

  function hangUp() {
    stream?.close();
    stream = null;
    clearTimeout(silenceTimer);
    delete state.dataset.listening;
  }

  function expectWord() {
    clearTimeout(silenceTimer);
    silenceTimer = setTimeout(startOver, SILENT_MS);
  }

  function listen() {
    if (stream || document.hidden || Date.now() < listenAt) return;
    stream = new EventSource(`${live().dataset.poll}?stream`);
    expectWord();
    stream.addEventListener("message", ({ data }) => {
      expectWord();
      state.dataset.listening = "";
      // The first word is "open", and something may have changed before it.
      if (data !== "beat") watch();
    });
    stream.addEventListener("error", () => {
      // A browser that would try again has lost the stream. One that gives up was told no.
      const wasRefused = stream.readyState === EventSource.CLOSED;
      const hadOpened = "listening" in state.dataset;
      listenAt = hadOpened ? 0 : Date.now() + (wasRefused ? REFUSED_MS : PAUSE_MS);
      hangUp();
      watchIn(hadOpened ? 0 : PAUSE_MS);
    });
  }

  let pollTimer;
  let isPolling = false;
  let isOwed = false; // a signal came while a poll was under way
  let isShut = false;

  function watchIn(ms) {
    clearTimeout(pollTimer);
    pollTimer = setTimeout(watch, ms);
  }

  async function watch() {
    if (isShut || document.hidden) return;
    isOwed = isPolling;
    if (isPolling) return;
    isPolling = true;
    const outcome = await poll().catch(() => "failed");
    isPolling = false;
    if (outcome !== "busy") sayState(outcome === "failed" ? NOT_CONNECTED : "");
    isShut = outcome === "shut";
    if (isShut) return hangUp();
    if (outcome === "current") listen();
    if (isOwed) watchIn(0);
    else watchIn((isListening() && { current: SAFETY_MS, busy: BUSY_MS }[outcome]) || PAUSE_MS);
  }

  // After sleep or a change of network, a stream can look open and be dead.
  function startOver() {
    hangUp();
    if (isShut || document.hidden) return;
    listenAt = 0;
    clearTimeout(slowTimer);
    slowTimer = setTimeout(() => (state.textContent ||= "Catching up…"), CATCHING_UP_MS);
    watch();
  }

  if (!live()) return;
  document.getElementById("messages").before(state);
  // A hidden tab gives its stream up, since a browser has only six connections to a site.
  document.addEventListener("visibilitychange", startOver);
  addEventListener("online", startOver);
  addEventListener("offline", startOver);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", ({ persisted }) => persisted && startOver());
  listen();
  watchIn(PAUSE_MS);
})();
