/** Shows a message in place of the page in a browser that is too old. It is ES5 and no module, so that any can run it. */
(function () {
  var app = document.getElementById('app');
  var message = document.getElementById('too-old');
  var hasFeatures = 'HTMLDialogElement' in window && 'at' in [] && 'CSS' in window && CSS.supports('selector(:has(a))');
  if (hasFeatures || !app || !message) return;
  app.hidden = true;
  message.hidden = false;
})();
