// The fight's page by keyboard. A control says <… data-key="n">, and a field <… data-enter="the button's id">.
"use strict";

(() => {
  const isField = (element) => element.matches("select, textarea, input:not([type=checkbox], [type=radio])");

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (key === "Escape" && isField(target)) return target.blur();
    if (key === "Enter" && target.form?.getAttribute("id") === "ticked" && !target.matches("button")) {
      // Left alone, Enter would press whichever of the form's buttons comes first on the page.
      event.preventDefault();
      const usual = target.form.elements.key.value ? "do-switch-on" : "do-damage";
      return document.getElementById(target.dataset.enter ?? usual).click();
    }
    // Enter among an attack's real dice would attack the first target, whoever was meant.
    if (key === "Enter" && target.form?.getAttribute("id") === "attack" && isField(target)) {
      event.preventDefault();
      return target.blur();
    }
    if (isField(target) || !/^\w$/.test(key)) return;
    const control = document.querySelector(`[data-key="${key.toLowerCase()}"]`);
    if (!control) return;
    event.preventDefault();
    if (isField(control)) control.focus();
    else control.click();
  });

  // On the ending screen, whoever is defeated is usually looted too.
  document.addEventListener("input", ({ target }) => {
    const looted = target.name === "defeated" && target.closest("li").querySelector('[name="looted"]');
    if (looted) looted.checked = target.checked;
  });

  // No reply draws these forms again, and a DC left over from the last spell would be a wrong number.
  document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
    if (xhr.status === 200 && elt.matches("[data-resets]")) elt.reset();
  });
})();
