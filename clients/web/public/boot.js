// Covers the two cases in which the page's own script cannot run. It is ES5, for any browser.

(function () {
  var RETRIES = "longtable.boot";
  var PAUSES_S = [1, 2, 4, 8, 15, 30, 60];
  var hasFailed = false;

  // The first came with Safari 15 and Firefox 89, and the second with Chrome 104.
  var isNewEnough = window.CSS && CSS.supports("aspect-ratio", "1") && CSS.supports("scale", "1");

  /** Without the place that it draws in, the page's script does nothing. */
  function explain(id) {
    var app = document.getElementById("app");
    app.parentNode.removeChild(app);
    document.getElementById(id).hidden = false;
  }

  // During an upgrade, the page may come from one node and ask another for that build's files.
  window.addEventListener(
    "error",
    function (event) {
      var element = event.target;
      if (element.type === "module" || element.rel === "stylesheet") hasFailed = true;
    },
    true
  );

  document.addEventListener("readystatechange", function () {
    if (document.readyState === "interactive" && !isNewEnough) explain("too-old");
    if (document.readyState !== "complete" || !isNewEnough) return;
    if (hasFailed) explain("not-loaded");
    try {
      var retries = Number(sessionStorage.getItem(RETRIES));
      sessionStorage.setItem(RETRIES, hasFailed ? retries + 1 : 0);
      if (hasFailed && retries < PAUSES_S.length)
        setTimeout(location.reload.bind(location), 1000 * PAUSES_S[retries]);
    } catch (blocked) {
      // With no way to count reloads, they are left to the player.
    }
  });
})();
