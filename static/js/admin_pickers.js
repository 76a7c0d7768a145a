/* The admin's search pickers (select2) hide the labelled box, and give what they draw instead no name. */
"use strict";
{
  function nameOf(select) {
    const cell = select.closest("td");
    const label = select.labels[0] ?? cell?.closest("table").tHead.rows[0].cells[cell.cellIndex];
    return label?.textContent.trim().replace(/:$/, "") || select.name;
  }

  function namePicker(container) {
    const box = container.querySelector(".select2-selection");
    if (!box) {
      // An open list, which select2 puts at the end of the page.
      container.querySelector("input")?.setAttribute("aria-label", "Search");
      container.querySelector("[role=listbox]")?.setAttribute("aria-label", "Matches");
      return;
    }
    const name = nameOf(container.previousElementSibling);
    box.removeAttribute("aria-labelledby");
    box.setAttribute("aria-label", name);
    // What is chosen is then read as the picker's value, and not as a nameless box or list of its own.
    box.firstElementChild.setAttribute("role", "none");
    box.firstElementChild.removeAttribute("aria-readonly");
    box.querySelector("input")?.setAttribute("aria-label", `Search: ${name}`);
  }

  new MutationObserver((changes) => {
    for (const node of changes.flatMap((change) => [...change.addedNodes])) {
      if (node.classList?.contains("select2-container") && node.isConnected) namePicker(node);
    }
    // The two-list picker labels its search icons, which counts only on something with a role.
    for (const icon of document.querySelectorAll("span.help-tooltip:not([role])")) icon.setAttribute("role", "img");
  }).observe(document.documentElement, { childList: true, subtree: true });
}
