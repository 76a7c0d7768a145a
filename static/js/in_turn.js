// On a slow network a second tap comes before the first is answered. Requests then go one at a time, so that they act
// and show in the order of the taps, and a reply still shows when an earlier one has replaced its button.
"use strict";

(() => {
  const STALLED_MS = 4000; // after which a request no longer holds the next one up
  let latest = null; // settles when the latest request is out of the way

  // The server leaves out the panels that this page has by now, and sends none to a page without any.
  function namePanels(xhr) {
    const digests = [...document.querySelectorAll("[data-digest]")].map((panel) => panel.dataset.digest);
    xhr.setRequestHeader("X-Panels", digests.join(" ") || "none");
  }

  // htmx's own queue would drop a request whose button has been replaced, so it is the sending that waits.
  function waitForTurn(xhr) {
    const send = (body) =>
      new Promise((done) => {
        delete xhr.abort;
        namePanels(xhr);
        xhr.addEventListener("loadend", done);
        setTimeout(done, STALLED_MS);
        XMLHttpRequest.prototype.send.call(xhr, body);
      });
    xhr.abort = () => {}; // It would strip a waiting request of its headers. htmx sends the newer one next instead.
    xhr.send = (body) => {
      const turn = (latest = latest ? latest.then(() => send(body)) : send(body));
      turn.then(() => latest === turn && (latest = null));
    };
  }

  // htmx swaps only within the tree of the element that asked. One that has left the page is put back, unseen,
  // for as long as its reply takes.
  function keepReplyOnPage(request) {
    const { xhr, elt, requestConfig } = request;
    const holder = Object.assign(document.createElement("div"), { hidden: true });
    for (const name of ["hx-swap", "hx-select", "hx-select-oob"]) {
      const inherited = elt.closest(`[${name}]`);
      if (inherited) holder.setAttribute(name, inherited.getAttribute(name));
    }
    xhr.addEventListener("readystatechange", () => {
      if (xhr.readyState !== XMLHttpRequest.DONE || elt.isConnected) return;
      if (request.target !== elt && !request.target.isConnected) {
        if (requestConfig.verb === "get") return; // It filled a screen that has gone.
        request.target = document.getElementById(request.target.getAttribute("id")) ?? elt;
      }
      holder.append(elt);
      document.body.append(holder);
    });
    xhr.addEventListener("loadend", () => holder.remove());
  }

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    waitForTurn(detail.xhr);
    keepReplyOnPage(detail);
  });
})();
