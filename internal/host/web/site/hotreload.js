// Runs first in every page that comes from a server, and keeps a dev server's reloads away from it.
// The socket of a reload client stays connecting for ever, so the client neither fails nor retries.
(() => {
  document.currentScript.remove();

  const reloadProtocol = /^(vite-hmr|vite-ping|esm-hmr)$/;
  const reloadPath =
    /\/(__webpack_hmr|webpack-hmr|sockjs-node|ng-cli-ws|rsbuild-hmr|_bun\/hmr|esbuild|livereload|wds)(\/|$)/;

  function isReloadClient(address, protocols) {
    const { port, pathname } = new URL(address, location.href);
    if (reloadPath.test(pathname) || [protocols].flat().some((name) => reloadProtocol.test(name))) {
      return true;
    }
    // A game may use the paths below as well, so each takes a second sign.
    const isWebpack = pathname === "/ws" && /WebSocketClient|webpack-dev-server/.test(new Error().stack);
    const isLiveServer = pathname.endsWith("/ws") && /live.?reload/i.test(document.currentScript?.text);
    const isParcel = pathname === "/" && port === location.port && /\bnewRequire\b/.test(new Error().stack);
    return isWebpack || isLiveServer || isParcel;
  }

  class SilentConnection extends EventTarget {
    CONNECTING = 0;
    OPEN = 1;
    readyState = 0;
    send() {}
    close() {}
  }

  for (const name of ["WebSocket", "EventSource"]) {
    globalThis[name] = new Proxy(globalThis[name], {
      construct(target, args, newTarget) {
        return isReloadClient(...args) ? new SilentConnection() : Reflect.construct(target, args, newTarget);
      },
    });
  }
})();
