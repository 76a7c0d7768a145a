// Conveniences for editing. Every page works without them.
"use strict";

(() => {
  const form = document.getElementById("editor");
  const changed = (element) => element.dispatchEvent(new Event("change", { bubbles: true }));

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button, a");
    if (button?.matches("[data-discards]")) delete form.dataset.unsaved;
    if (button?.matches("[data-step]")) {
      const input = button.parentElement.querySelector("input");
      input.value = Math.max(0, (Number(input.value) || 0) + Number(button.dataset.step)) || "";
      changed(input);
    }
    if (button?.matches("[data-empties]")) {
      for (const select of button.closest("section").querySelectorAll(".slots select")) select.value = "";
      for (const box of button.closest("section").querySelectorAll('[name^="prepared-"]:checked')) box.checked = false;
      changed(form);
    }
  });

  if (!form) return;

  // The server judges the draft after each change, and redraws the pickers that depend on one another.

  const PICKERS = "#picks, #extras";
  let pickChanged = false; // since the pickers were last drawn
  let answerIsLate = false; // something changed after the question was sent
  let typing = false; // in a field that has not been left yet
  let leaving = false;

  form.addEventListener("change", ({ target }) => {
    form.dataset.unsaved = "";
    answerIsLate = true;
    typing = false;
    pickChanged ||= Boolean(target.closest(PICKERS));
    const tier = target.closest(".known");
    if (tier) tier.querySelector("[data-ticked]").textContent = tier.querySelectorAll(":checked").length;
  });
  form.addEventListener("htmx:beforeRequest", (event) => {
    answerIsLate = false;
    if (leaving) event.preventDefault();
  });
  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    // Leaving a number for a picker must not redraw that picker while its list is open.
    const isInUse = detail.target.matches(PICKERS) && !pickChanged && document.activeElement.closest(PICKERS);
    if (answerIsLate || isInUse) detail.shouldSwap = false;
  });
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    pickChanged &&= answerIsLate;
    if ("autosaves" in form.dataset && detail.xhr.status === 200 && !answerIsLate && !typing) delete form.dataset.unsaved;
  });

  // Leaving with unsaved changes asks first.

  form.addEventListener("input", ({ target }) => {
    if (target.matches("[type=search]")) return;
    form.dataset.unsaved = "";
    typing = true;
  });
  form.addEventListener("submit", () => (leaving = true));
  window.addEventListener("pageshow", () => (leaving = false));
  // Safari on iOS sends no beforeunload, so a link asks for itself.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([href^='#'], [target], [hx-get])");
    if (!link || !("unsaved" in form.dataset) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    leaving = confirm("Leave this page? Your changes are not saved.");
    if (!leaving) event.preventDefault();
  });
  window.addEventListener("beforeunload", (event) => {
    if ("unsaved" in form.dataset && !leaving) event.preventDefault();
  });
})();
