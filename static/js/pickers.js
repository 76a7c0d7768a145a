// Searching as you type, on the pages that edit and build a character. Every list works without it.
"use strict";

(() => {
  const plain = (text) => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();

  // What is typed in a search box is no change to the character.
  document.addEventListener("change", (event) => event.target.matches("[type=search]") && event.stopPropagation(), true);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("[data-narrows]")) event.preventDefault();
  });

  // <input data-narrows=".card"> hides the rows of its section that lack its words.

  function narrow(box) {
    const words = plain(box.value).split(/\s+/).filter(Boolean);
    const section = box.closest("section");
    for (const row of section.querySelectorAll(box.dataset.narrows)) {
      const text = plain(row.textContent);
      row.hidden = !words.every((word) => text.includes(word));
    }
    for (const group of section.querySelectorAll("details")) {
      group.hidden = ![...section.querySelectorAll(box.dataset.narrows)].some((row) => group.contains(row) && !row.hidden);
      if (words.length) group.open = true;
    }
  }

  document.addEventListener("input", ({ target }) => target.matches("[data-narrows]") && narrow(target));
  document.addEventListener("htmx:afterRequest", () => {
    for (const box of document.querySelectorAll("[data-narrows]")) if (box.value) narrow(box);
  });

  // A picker's button opens the search, and the server says what each choice would change.

  const dialog = document.getElementById("search");
  const box = dialog?.querySelector("input");
  let pickerId = ""; // the picker itself may be drawn again meanwhile

  function open(select) {
    pickerId = select.id;
    box.value = "";
    dialog.querySelector("h2").textContent = select.labels[0].textContent;
    document.getElementById("found").replaceChildren();
    dialog.showModal();
    htmx.trigger(box, "opened");
  }

  box?.addEventListener("htmx:configRequest", ({ detail }) => {
    const select = document.getElementById(pickerId);
    const alike = [...select.form.querySelectorAll("select, [type=hidden]")].filter(({ name }) => name === select.name);
    detail.formData.set("search-in", select.name);
    detail.formData.set("search-at", alike.indexOf(select));
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.matches("[data-searches]")) open(button.parentElement.querySelector("select"));
    if (button?.matches("[data-chooses], [data-closes-search]")) dialog.close();
    if (button?.matches("[data-chooses]")) {
      const select = document.getElementById(pickerId);
      select.value = button.dataset.chooses;
      select.focus();
      select.dispatchEvent(new Event("change", { bubbles: true }));
    }
  });
})();
