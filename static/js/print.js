// <button data-print> opens the browser's print dialog.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) window.print();
});
