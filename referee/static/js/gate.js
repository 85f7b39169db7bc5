// :has() came with Safari 15.4 and Chrome 105. Older browsers keep the plain forms, so this is ES5.
if (window.CSS && CSS.supports("selector(:has(*))")) {
  var modules = document.createElement("script");
  modules.type = "module";
  modules.src = document.currentScript.src.replace(/gate\.js$/, "app.js");
  document.documentElement.classList.add("scripted");
  modules.onerror = function () {
    document.documentElement.classList.remove("scripted");
  };
  document.addEventListener("DOMContentLoaded", function () {
    document.head.appendChild(modules);
  });
}
