// The first screen: it installs the worker, or waits while the worker wakes. Old browsers read it too.
(function () {
  var page = document.documentElement;
  var wanted = (navigator.languages || []).concat("en").map(function (tag) {
    return document.querySelector("main[lang|=" + (/^[a-z]+/i.exec(tag) || ["en"])[0] + "]");
  });
  var main = wanted.filter(Boolean)[0];
  var workers = navigator.serviceWorker;
  // An iPhone's home-screen app has its own storage, so a match begun in Safari would not be in it.
  var inSafari = navigator.standalone === false;

  function show(state) {
    page.className = state + (inSafari ? " safari" : "");
  }

  function reload() {
    location.reload();
  }

  function install() {
    show("installing");
    new BroadcastChannel(new URL("./", location).href).onmessage = function (event) {
      var news = event.data, bar = main.querySelector("progress");
      if (news.failure) return show(/Quota|Security/.test(news.cause) ? "storage" : news.failure === "download" ? "cut" : "unable");
      bar.value = news.done;
      if (news.done === bar.max) show("preparing");
    };
    if (navigator.storage && navigator.storage.persist) navigator.storage.persist();
    workers.register("worker.js", { type: "module" }).catch(function (error) {
      show(error.name === "TypeError" && /fetch|network|load/i.test(error.message) ? "cut" : error.name === "TypeError" ? "unable" : "storage");
    });
    workers.ready.then(inSafari ? show.bind(null, "installed") : reload);
  }

  document.querySelector("main").hidden = true;
  main.hidden = false;
  page.lang = main.lang;
  main.querySelector(".again").onclick = main.querySelector(".go").onclick = reload;
  addEventListener("beforeinstallprompt", function (offer) {
    var button = main.querySelector(".add");
    button.hidden = false;
    button.onclick = offer.prompt.bind(offer);
  });
  addEventListener("online", function () {
    if (/cut/.test(page.className)) reload();
  });

  if (!window.isSecureContext) show("insecure");
  else if (!(workers && window.WebAssembly && "DecompressionStream" in window)) show("unable");
  else if (!workers.controller) install();
  else {
    show("waking");
    fetch(new URL("awake", workers.controller.scriptURL)).then(reload, show.bind(null, "storage"));
  }
})();
