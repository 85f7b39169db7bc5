var root = document.documentElement;

function textSize() {
  return parseFloat(getComputedStyle(root).fontSize);
}

// An iPhone gives its text size only to this font, which is 17px until it is changed.
root.style.font = "-apple-system-body";
var iPhonesSize = Math.min(textSize() * 16 / 17, 32);
root.style.font = "";
if (iPhonesSize > textSize()) root.style.fontSize = iPhonesSize + "px";

// The phone's own text size is known only here, and no media query can ask for it.
function fitText() {
  document.getElementById("large-styles").disabled = textSize() < 19;
}
fitText();
addEventListener("resize", fitText);

// :has() came with Safari 15.4 and Chrome 105. Older browsers keep the plain forms, so this is ES5.
if (window.CSS && CSS.supports("selector(:has(*))")) {
  var plain = document.getElementById("plain-styles");
  var modules = document.createElement("script");
  modules.type = "module";
  modules.src = document.currentScript.src.replace(/gate\.js$/, "app.js");
  root.classList.add("scripted");
  plain.media = "not all"; // even unmatched, its :has() rules restyle the form at every tap
  modules.onerror = function () {
    root.classList.remove("scripted");
    plain.media = "all";
  };
  document.addEventListener("DOMContentLoaded", function () {
    document.head.appendChild(modules);
  });
}
