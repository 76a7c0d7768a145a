// The tabs of a sheet or a party. Every tab is already on the page, so changing one asks the server for nothing.
// ?tab= in the address names the open one; without it, data-first-tab is open, or else all are.
"use strict";

(() => {
  const page = document.querySelector("[data-open-tab]");
  const bar = page.querySelector("[data-tab-bar]");
  const links = [...bar.querySelectorAll("a[data-tab]")];
  const scrolled = new Map(); // how far down each tab was left

  function show(key) {
    page.dataset.openTab = key;
    for (const tab of page.querySelectorAll(".tab-page")) tab.classList.toggle("shut", Boolean(key) && tab.id !== `tab-${key}`);
    for (const link of links) link.ariaCurrent = link.dataset.tab === key ? "page" : null;
  }

  const addressOf = (key) => location.pathname + (key ? `?tab=${key}` : "");

  function open(key) {
    const left = page.dataset.openTab;
    const wasStuck = bar.getBoundingClientRect().top < 1;
    if (key === left) scrolled.delete(key);
    else {
      scrolled.set(left, scrollY);
      history.pushState(null, "", addressOf(key));
      show(key);
    }
    if (!wasStuck) return;
    scrollTo(0, 0);
    scrollTo(0, Math.max(bar.getBoundingClientRect().top, scrolled.get(key) ?? 0));
  }

  // Opens the tab and the folds that hide an element.
  function reveal(element) {
    const tab = element.closest(".tab-page");
    if (tab && !tab.checkVisibility()) open(tab.id.replace("tab-", ""));
    for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }

  const targetOf = (hash) => document.getElementById(hash.slice(1));

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (links.includes(link)) {
      event.preventDefault();
      return open(link.dataset.tab);
    }
    if (link.matches("[data-market]") && targetOf("#market")) return reveal(targetOf("#market"));
    const target = link.getAttribute("href").startsWith("#") && targetOf(link.hash);
    if (!target || !page.contains(target)) return;
    // One step of history at most, so that Back returns to where the link was.
    event.preventDefault();
    reveal(target);
    target.scrollIntoView();
    const wash = getComputedStyle(target).getPropertyValue("--warn-wash");
    (target.closest("li") ?? target).animate({ backgroundColor: wash, offset: 0 }, 2000);
    if (target.tabIndex < 0) target.tabIndex = -1;
    target.focus({ preventScroll: true });
  });

  function followAddress() {
    const asked = new URLSearchParams(location.search).get("tab");
    show(links.some((link) => link.dataset.tab === asked) ? asked : (page.dataset.firstTab ?? ""));
    const target = targetOf(location.hash);
    const tab = target?.closest(".tab-page.shut");
    if (!tab) return;
    show(tab.id.replace("tab-", ""));
    history.replaceState(null, "", addressOf(page.dataset.openTab) + location.hash);
    target.scrollIntoView();
  }

  addEventListener("popstate", followAddress);
  followAddress();

  // A player's turn shows on the tab that has the fight. With :has(), every swap would style the whole page again.
  function markTurn() {
    const tab = page.querySelector(".my-turn")?.closest(".tab-page");
    for (const link of links) link.toggleAttribute("data-my-turn", tab?.id === `tab-${link.dataset.tab}`);
  }

  markTurn();
  for (const type of ["htmx:beforeSwap", "live:beforeSwap"]) document.addEventListener(type, () => queueMicrotask(markTurn));

  // The bar grows with what is in effect, and whatever is scrolled to must clear it.
  new ResizeObserver(() => document.documentElement.style.setProperty("--bar-height", `${bar.offsetHeight}px`)).observe(bar);
})();
