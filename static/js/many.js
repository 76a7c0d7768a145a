// "Tick all" and the running total on the page of many items. The server asks again with its own total.
"use strict";

(() => {
  const form = document.querySelector("#many");
  if (!form) return;
  const all = form.querySelector("#tick-all");
  const spare = [...form.querySelectorAll("[data-spare]")];

  function price(copper) {
    const coins = [[Math.floor(copper / 100), "gp"], [Math.floor(copper / 10) % 10, "sp"], [copper % 10, "cp"]];
    return coins.filter(([count]) => count).map(([count, coin]) => `${count.toLocaleString("en")} ${coin}`).join(" ") || "0 gp";
  }

  function addUp() {
    const ticked = [...form.querySelectorAll("[name=item]:checked")];
    const sum = (name) => price(ticked.reduce((total, box) => total + Number(box.dataset[name]), 0));
    form.querySelector("#many-total").textContent = ticked.length
      ? `${ticked.length} ticked: worth ${sum("value")}, sells for ${sum("sale")}.`
      : "Nothing is ticked yet.";
    all.checked = spare.length > 0 && spare.every((box) => box.checked);
  }

  form.addEventListener("change", ({ target }) => {
    if (target === all) for (const box of spare) box.checked = all.checked;
    // The question was about other ticks, and its button would still act on those.
    document.querySelector("#many-question")?.classList.add("outdated");
    addUp();
  });
  addEventListener("pageshow", addUp);
  addUp();
})();
