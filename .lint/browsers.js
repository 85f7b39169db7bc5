// The oldest browsers that run the scripts. referee/static/js/gate.js gives older ones the plain forms.
export default ["safari 15.4", "ios_saf 15.4", "chrome 105"];
