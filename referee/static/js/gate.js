// The phone's own text size is known only here, and no media query can ask for it.
function fitText() {
  var small = parseFloat(getComputedStyle(document.documentElement).fontSize) < 19;
  document.getElementById("large-styles").disabled = small;
}
fitText();
addEventListener("resize", fitText);

// :has() came with Safari 15.4 and Chrome 105. Older browsers keep the plain forms, so this is ES5.
if (window.CSS && CSS.supports("selector(:has(*))")) {
  var plain = document.getElementById("plain-styles");
  var modules = document.createElement("script");
  modules.type = "module";
  modules.src = document.currentScript.src.replace(/gate\.js$/, "app.js");
  document.documentElement.classList.add("scripted");
  plain.media = "not all"; // even unmatched, its :has() rules restyle the form at every tap
  modules.onerror = function () {
    document.documentElement.classList.remove("scripted");
    plain.media = "all";
  };
  document.addEventListener("DOMContentLoaded", function () {
    document.head.appendChild(modules);
  });
}
