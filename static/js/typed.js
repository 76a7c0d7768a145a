// Whatever was typed or chosen in a form survives a swap, until that form is sent and accepted.
// A GET form is left out: the server draws it from its own query.
"use strict";

(() => {
  const controls = () =>
    [...document.querySelectorAll("input:not([type=hidden], [type=file]), select, textarea")].filter(
      (control) => control.form?.getAttribute("method") === "post",
    );
  const isBox = (control) => control.matches("[type=checkbox], [type=radio]");

  function isChanged(control) {
    if (isBox(control)) return control.checked !== control.defaultChecked;
    if (!control.matches("select")) return control.value !== control.defaultValue;
    return control.selectedIndex !== Math.max(0, [...control.options].findIndex((option) => option.defaultSelected));
  }

  // What a control is for, which its successor shares. An id alone will not do: every item's Notes has the same one.
  function purposeOf(control) {
    const { form } = control;
    const hidden = [...form.querySelectorAll("[type=hidden]:not([name=token], [name=csrfmiddlewaretoken])")];
    return JSON.stringify([
      form.getAttribute("action"),
      hidden.map((field) => field.value),
      control.closest("[id]")?.getAttribute("id"),
      control.name,
      control.getAttribute("aria-label"),
      isBox(control) && control.value,
    ]);
  }

  // What a form sent has done its job, unless the request fails or it is changed again meanwhile.

  const sentBy = new WeakMap(); // control → request
  const isSpent = (control) => sentBy.get(control)?.status === 200;

  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt, requestConfig } }) => {
    if (requestConfig.verb !== "post") return;
    for (const control of elt.closest("form")?.querySelectorAll("input, select, textarea") ?? []) sentBy.set(control, xhr);
  });
  document.addEventListener("input", ({ target }) => sentBy.delete(target));

  // A tick is for one roll, and a type for one wound, even where the reply leaves their panel as it is.
  document.addEventListener("htmx:beforeSwap", ({ detail: { xhr, requestConfig } }) => {
    if (xhr.status !== 200 || requestConfig?.verb !== "post") return;
    for (const control of document.querySelectorAll("[data-one-roll]")) {
      if (!requestConfig.formData.has(control.name)) continue;
      if (isBox(control)) control.checked = false;
      else if (control.matches("input")) control.value = "";
      else control.selectedIndex = 0;
    }
  });

  function carryOver(old, fresh) {
    if (isBox(old)) fresh.checked = old.checked;
    else if (!fresh.options || [...fresh.options].some(({ value }) => value === old.value)) fresh.value = old.value;
  }

  function keepTyped() {
    const focused = document.activeElement;
    const caret = [focused.selectionStart, focused.selectionEnd];
    const before = new Set(controls());
    const typed = [...before].filter((control) => isChanged(control) && !isSpent(control));
    const purposes = new Map(typed.map((control) => [control, purposeOf(control)]));
    // The swap comes straight after the event, so the task runs once it is done and before anything is drawn.
    queueMicrotask(() => {
      const gone = typed.filter((control) => !control.isConnected);
      if (!gone.length) return;
      const arrived = new Map(controls().filter((each) => !before.has(each)).map((each) => [purposeOf(each), each]));
      for (const old of gone) {
        const fresh = arrived.get(purposes.get(old));
        if (!fresh) continue;
        carryOver(old, fresh);
        if (old !== focused) continue;
        fresh.focus({ preventScroll: true });
        if (Number.isInteger(caret[0])) fresh.setSelectionRange(...caret);
      }
    });
  }

  for (const type of ["htmx:beforeSwap", "live:beforeSwap"]) document.addEventListener(type, keepTyped);
})();
