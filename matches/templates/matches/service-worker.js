{% load static %}// Shows Web Push notices. It caches nothing, so the page is never out of date.

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("push", (event) => {
  const { title, body, tag, link, badge } = event.data.json();
  const icon = "{% static 'table/icon.png' %}";
  self.navigator.setAppBadge?.(badge).catch(() => {});
  event.waitUntil(self.registration.showNotification(title, { body, icon, tag, renotify: true, data: link }));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(new URL(event.notification.data).pathname));
});

async function open(path) {
  const pages = await self.clients.matchAll({ type: "window" });
  const page = pages.find((each) => new URL(each.url).pathname === path);
  return page ? page.focus() : self.clients.openWindow(path);
}
