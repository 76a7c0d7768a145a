// Keeps the creation form's wealth choice in step with the level and class.
"use strict";

(() => {
  const figures = JSON.parse(document.getElementById("wealth-figures").textContent);
  const fields = () => document.getElementById("create-form").elements;
  const wealth = () => document.getElementById("wealth");

  function showAmounts() {
    const amounts = (figures[fields().character_class.value] ?? figures[""])[fields().level.value - 1];
    for (const span of wealth().querySelectorAll("[data-wealth]")) {
      if (amounts) span.textContent = amounts[span.dataset.wealth];
    }
  }

  // At level 1 the class's dice are what nearly everyone wants, so the choice folds away.
  function fold() {
    const isUsual = fields().wealth.value === "class" && !wealth().querySelector(".errorlist");
    wealth().open = fields().level.value > 1 || !isUsual;
    showAmounts();
  }

  document.addEventListener("input", ({ target }) => {
    if (target.name === "level") fold();
    if (target.name === "character_class") showAmounts();
    if (target.name === "race") fields().creature.value = "";
    if (target.name === "creature") for (const radio of fields().race) radio.checked = false;
    if (target.name === "wealth") fields().wealth_gp.value = "";
    if (target.name === "wealth_gp") {
      for (const radio of fields().wealth) radio.checked = !target.value && radio.value === "class";
    }
  });
  document.addEventListener("htmx:afterSwap", fold);
  window.addEventListener("pageshow", fold);
  fold();
})();
