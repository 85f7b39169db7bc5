// The first screen: it installs the worker, waits while it wakes, or says why neither worked.
// Old browsers read it too.
(function () {
  var page = document.documentElement;
  var workers = navigator.serviceWorker;
  // An iPhone's home-screen app has its own storage, so a match begun in Safari would not be in it.
  var inSafari = navigator.standalone === false;
  var scope = new URL("./", workers && workers.controller ? workers.controller.scriptURL : location).href;
  var wanted = spoken().concat(navigator.languages || [], "en").map(function (tag) {
    return document.querySelector("main[lang|=" + (/^[a-z]+/i.exec(tag) || ["en"])[0] + "]");
  });
  var main = wanted.filter(Boolean)[0];
  var PATIENCE = 90000; // with no news; the work goes on, and may still end well
  var silence, failed;

  // The app's language, as page.js last saw it.
  function spoken() {
    try {
      return [localStorage.getItem("language " + scope)].filter(Boolean);
    } catch (error) {
      console.error(error);
      return [];
    }
  }

  function show(state) {
    failed = /failed/.test(state);
    page.className = state + (inSafari && !failed && state !== "waking" ? " safari" : "");
    clearTimeout(silence);
    if (!failed && state !== "installed") silence = setTimeout(fail, PATIENCE, "stopped");
  }

  function fail(cause) {
    show(cause + " failed");
    offerMatches();
  }

  // Straight from where keeping.js puts them, so that it needs neither the worker nor Python.
  function offerMatches() {
    var opening;
    try {
      opening = indexedDB.open("referee " + scope);
    } catch (error) {
      return console.error(error);
    }
    opening.onupgradeneeded = function () {
      opening.transaction.abort(); // there are none
    };
    opening.onerror = function (event) {
      event.preventDefault();
    };
    opening.onsuccess = function () {
      opening.result.transaction("kept").objectStore("kept").get("database").onsuccess = function (event) {
        main.querySelector(".kept").hidden = !event.target.result;
        main.querySelector(".save").onclick = save.bind(null, event.target.result);
      };
      opening.result.close();
    };
  }

  // As files.js does, which only a working app can serve.
  function save(database) {
    var files = [new File([database], "referee.db", { type: "application/octet-stream" })];
    function download(refusal) {
      if (refusal && refusal.name === "AbortError") return;
      var link = document.createElement("a");
      link.href = URL.createObjectURL(files[0]);
      link.download = files[0].name;
      link.click();
    }
    if (navigator.canShare && navigator.canShare({ files: files })) navigator.share({ files: files }).catch(download);
    else download();
  }

  function reload() {
    location.reload();
  }

  // A shared link carries its address in the fragment, since a static host knows only the folder.
  function goOn() {
    var linked = /^#\/[^#]/.test(location.hash) ? new URL("." + location.hash.slice(1), scope).href : "";
    if (linked.indexOf(scope) === 0 && linked.split("#")[0] !== location.href.split("#")[0]) location.replace(linked);
    else reload();
  }

  function hear(event) {
    var news = event.data;
    if (news.failure) return fail(news.failure);
    main.querySelector("progress").value = news.done;
    show(news.done < 1 ? "installing" : "preparing");
  }

  // Follows a build that is on its way, and lets it take over from one that cannot start.
  function follow(registration) {
    var worker = registration.installing || registration.waiting;
    if (!worker) return;
    show("installing");
    new BroadcastChannel(scope).onmessage = hear;
    worker.onstatechange = function () {
      if (worker.state === "installed") worker.postMessage("take over");
      if (worker.state === "redundant" && !failed) fail("stopped");
    };
    worker.onstatechange();
  }

  // Browsers give one error for many causes, so this looks at what the host sends for the script.
  function explain(error) {
    fetch("worker.js", { cache: "no-store", redirect: "manual" }).then(function (response) {
      if (response.status >= 400 && response.status !== 511) return "gone";
      if (!/script/.test(response.headers.get("Content-Type")) || /MIME|redirect/i.test(error.message)) return "portal";
      if (error.name === "TypeError") return /fetch|network|load/i.test(error.message) ? "cut" : "unable";
      return error.name === "QuotaExceededError" ? "full" : "refused";
    }).then(fail, fail.bind(null, "cut"));
  }

  function install() {
    show("installing");
    if (navigator.storage && navigator.storage.persist) navigator.storage.persist();
    workers.register("worker.js", { type: "module", updateViaCache: "none" }).then(follow, explain);
    workers.ready.then(inSafari ? show.bind(null, "installed") : goOn);
  }

  // The host may have a newer build, and no longer the files of this one.
  function mend(cause) {
    fail(cause);
    workers.oncontrollerchange = wake;
    workers.ready.then(function (registration) {
      var look = follow.bind(null, registration);
      if (registration.installing) look();
      else registration.update().then(look, look);
    });
  }

  function wake() {
    show("waking");
    fetch(scope + "awake").then(function (response) {
      if (!response.ok) return response.text().then(mend);
      goOn();
      setTimeout(location.replace.bind(location, scope), 5000); // the address was a download
    }, fail.bind(null, "stopped"));
  }

  // Reloading would leave this screen standing, if its address is a download.
  function again() {
    if (workers && workers.controller) wake();
    else reload();
  }

  document.querySelector("main").hidden = true;
  main.hidden = false;
  page.lang = main.lang;
  main.querySelector(".again").onclick = again;
  main.querySelector(".go").onclick = goOn;
  addEventListener("beforeinstallprompt", function (offer) {
    var button = main.querySelector(".add");
    button.hidden = false;
    button.onclick = offer.prompt.bind(offer);
  });
  addEventListener("online", function () {
    if (/cut/.test(page.className)) again();
  });

  if (!window.isSecureContext) fail("insecure");
  else if (!(workers && window.WebAssembly && "DecompressionStream" in window)) fail("unable");
  else if (!workers.controller) install();
  else if (page.dataset.failure) mend(page.dataset.failure);
  else wake();
})();
