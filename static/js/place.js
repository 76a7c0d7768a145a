// A swap keeps the reader's place: what was open stays open, the control that was used stays where it is on the
// screen, the focus stays put or moves to what held it, and no message covers either.
"use strict";

(() => {
  const messages = document.getElementById("messages");
  const idOf = (element) => element.getAttribute("id"); // A form's .id can be one of its fields.
  const topOf = (element) => element.getBoundingClientRect().top;

  // Elements are replaced, so a place is remembered as the ids around it, from the inside out.
  function idsAround(element) {
    const ids = [];
    for (let node = element; node; node = node.parentElement) if (idOf(node)) ids.push(idOf(node));
    return ids;
  }

  function isInSight(element) {
    if (!element?.isConnected || element === document.body || messages.contains(element)) return false;
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  // Scrolling. The browser's own anchoring is off (site.css): it jumps when a panel is replaced, and Safari has none.

  function holdStill(element) {
    const scrolled = scrollY;
    const marks = idsAround(element).map((id) => {
      const mark = document.getElementById(id);
      return { id, top: topOf(mark), path: idsAround(mark).join() };
    });
    return () => {
      if (scrollY !== scrolled) return; // The swap scrolled on purpose.
      for (const { id, top, path } of marks) {
        const mark = document.getElementById(id);
        // An item that went to another list is not followed there.
        if (mark?.offsetParent && idsAround(mark).join() === path) return scrollBy(0, topOf(mark) - top);
      }
    };
  }

  // Focus. A message's button borrows it, and hands it back to where it was.

  let lender = [];
  document.addEventListener("focusin", ({ target }) => {
    if (!messages.contains(target)) lender = idsAround(target);
  });

  function refocus(ids) {
    for (const id of ids) {
      const holder = document.getElementById(id);
      const target = holder?.matches("details") ? holder.querySelector("summary") : holder;
      if (!target) continue;
      if (target.tabIndex < 0) target.tabIndex = -1;
      target.focus({ preventScroll: true });
      if (document.activeElement === target) return;
    }
  }

  // Messages float at the foot of the screen, unless the control in use is there.

  function keepClearOf({ bottom }) {
    messages.classList.remove("aloft");
    if (!messages.firstElementChild) return;
    messages.classList.toggle("aloft", bottom > topOf(messages) && bottom > innerHeight / 2);
  }

  document.addEventListener("focusin", ({ target }) => {
    if (target.tabIndex >= 0 && isInSight(target)) keepClearOf(target.getBoundingClientRect());
  });

  function keepPlace({ detail }) {
    const opened = [...document.querySelectorAll("details[id][open]:not([data-closes])")].map(idOf);
    const focused = document.activeElement;
    const ids = messages.contains(focused) ? lender : idsAround(focused);
    // A tap does not focus a button in every browser.
    const used = [detail.requestConfig?.triggeringEvent?.submitter, focused].find(isInSight);
    const usedAt = used?.matches('[tabindex="-1"]') ? null : used?.getBoundingClientRect();
    // Whoever waits at the top of a page stays there, and sees what arrives, such as a fight.
    const scrollBack = holdStill(used ?? (scrollY ? document.elementFromPoint(innerWidth / 2, innerHeight / 2) : null));
    const said = messages.firstElementChild;
    // The swap comes straight after the event, so the task runs once it is done and before anything is drawn.
    queueMicrotask(() => {
      for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
      scrollBack();
      if (!focused.isConnected && document.activeElement === document.body) refocus(ids);
      if (messages.firstElementChild !== said) keepClearOf(usedAt ?? { bottom: 0 });
    });
  }

  for (const type of ["htmx:beforeSwap", "live:beforeSwap"]) document.addEventListener(type, keepPlace);
})();
