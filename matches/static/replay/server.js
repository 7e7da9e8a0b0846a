// The replay's data, all of which the server works out, and the addresses of its positions.

import { html } from "../drawing/dom.js";

export const outline = JSON.parse(document.getElementById("outline").textContent);

const answers = new Map();

async function request(url) {
  const response = await fetch(url, { redirect: "manual" }).catch(() => {
    throw new Error("The server cannot be reached. Try again.");
  });
  if (response.type === "opaqueredirect") throw new Error("You are signed out. Reload the page.");
  const body = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(body.detail ?? `The server answered ${response.status}.`);
  return body;
}

/** `round`, `hint` or `findings`. Each answer is fetched once. */
export async function load(name, place = {}) {
  const url = name + address(place);
  if (!answers.has(url)) answers.set(url, await request(url));
  return answers.get(url);
}

export function address(place) {
  return `?${new URLSearchParams(Object.entries(place).filter(([, value]) => value != null))}`;
}

export const linkTo = (at, seat, ...children) =>
  html("a", { href: address({ at, seat }), "data-at": at }, children);
