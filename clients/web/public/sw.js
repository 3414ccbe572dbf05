// Shows the server's pushes. It caches nothing and sees no requests, so it never serves stale code.

self.addEventListener("install", () => self.skipWaiting());
// A push that shows nothing makes the browser end the subscription, so even a bad one is shown.
self.addEventListener("push", (event) => event.waitUntil(show(read(event.data))));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(visit(event.notification.data.url));
});

function read(data) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

/** A table has one notification, which each new one replaces. */
function show({ title, body, url, tag }) {
  return self.registration.showNotification(title || "Longtable", {
    body,
    tag: tag || "longtable",
    renotify: true,
    icon: "icons/192.png",
    badge: "icons/badge.png",
    data: { url: onThisSite(url) },
  });
}

/**
 * A push's path is relative to the server's root. The link always stays on this worker's site,
 * because seats are kept by origin and the server may have more than one name.
 */
function onThisSite(url) {
  const address = new URL(self.registration.scope);
  try {
    address.pathname += new URL(url ?? "/", address.origin).pathname.slice(1);
  } catch {
    // The link is then to the home page, which lists this browser's tables.
  }
  return address.href;
}

async function visit(url) {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const path = (address) => new URL(address).pathname.toLowerCase();
  const open = pages.find((page) => path(page.url) === path(url));
  return open ? open.focus() : self.clients.openWindow(url);
}
