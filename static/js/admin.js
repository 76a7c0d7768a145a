/* Ties each effect's and prerequisite's boxes to the lists that the page carries once. */
"use strict";
{
  const TARGET = '.field-target select';
  const KIND = '[id^="prerequisites-"] .field-kind select';
  const isTemplate = (box) => box.name.includes("__prefix__");
  const sibling = (box, name) => box.form.elements[box.name.replace(/[a-z]+$/, name)];

  function fitTarget(target, picked) {
    const { list, operations, optional } = target.selectedOptions[0].dataset;
    const qualifier = sibling(target, "target_qualifier");
    const operation = sibling(target, "operation");
    if (picked) qualifier.value = "";
    qualifier.hidden = !list && !qualifier.value;
    qualifier.setAttribute("list", `qualifier-${list}`);
    qualifier.placeholder = optional === undefined ? "Which one?" : "All, or which?";
    const fitting = operations?.split(" ");
    for (const option of operation.options) option.disabled = Boolean(fitting) && !fitting.includes(option.value);
    if (operation.selectedOptions[0].disabled) operation.value = fitting[0];
  }

  function fitKind(kind) {
    const subject = sibling(kind, "subject");
    subject.setAttribute("list", `subject-${kind.value}`);
    subject.autocomplete = "off";
  }

  function fillTags(select) {
    const chosen = new Map([...select.options].map((option) => [option.value, option]));
    for (const { value, text } of document.getElementById("effect-tags").options) {
      if (chosen.has(value)) chosen.get(value).text = text;
      else select.add(new Option(text, value));
    }
    django.jQuery(select).select2({ theme: "admin-autocomplete" });
  }

  function prepare(root) {
    const each = (selector, act) => root.querySelectorAll(selector).forEach((box) => isTemplate(box) || act(box));
    each(TARGET, fitTarget);
    each(KIND, fitKind);
    each("select.tags", fillTags);
    // An effect that grows would look like a flat one while its fold is shut.
    each(":is(.field-per, .field-ability) select", (box) => box.value && box.closest("details")?.setAttribute("open", ""));
  }

  document.addEventListener("DOMContentLoaded", () => prepare(document));
  document.addEventListener("formset:added", (event) => prepare(event.target));
  document.addEventListener("change", ({ target }) => {
    if (target.matches(TARGET)) fitTarget(target, true);
    if (target.matches(KIND)) fitKind(target);
  });
}
