// The parts that screens are made of, and moving between screens.

import { fill, html, svg } from "../drawing/dom.js";
import { _, pgettext } from "../drawing/i18n.js";
import { Problem, isSignedIn } from "./api.js";
import { setTitle } from "./words.js";

const NAME_KEY = "president.name";
const TOAST_MS = 6000;
const DOUBLE_TAP_MS = 1000;
const FINGER_PX = 30;
const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  scores: "M6 20v-7M12 20V5M18 20V10",
  talk: "M5 5h14a2 2 0 012 2v8a2 2 0 01-2 2h-8l-4 4v-4H5a2 2 0 01-2-2V7a2 2 0 012-2",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8M4.5 20c1-6 14-6 15 0",
};

export function go(path, { replace = path === location.pathname } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", path);
  dispatchEvent(new Event("popstate"));
}

export const reload = () => go(location.pathname);
export const openMatch = (view, options) => go(`/matches/${view.id}`, options);

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

export function toast(words) {
  document.querySelector(".toast")?.remove();
  const note = html("p.toast", { role: "alert" }, words);
  // Everything outside an open sheet is behind it, and silent to a screen reader.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** News from elsewhere, with a link to it. It stays until it is closed, or the player goes there. */
export function announce(words, label, href) {
  if (location.pathname === href) return;
  document.querySelector(".announcement")?.remove();
  const close = iconButton("close", _("Dismiss"), () => dropAnnouncement(href));
  const link = linkButton(label, href, "small gold");
  const note = html("div.announcement", { role: "alert", "data-href": href }, paragraph(words), link, close);
  document.querySelector("main").before(note);
}

export function dropAnnouncement(href) {
  const note = document.querySelector(".announcement");
  if (note && note.dataset.href === href) note.remove();
}

/** Run a control's action, unless it is already running, and show the player a refusal. */
async function attempt(control, action, showProblem = toast) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    showProblem(error.message);
  } finally {
    control.ariaBusy = null;
  }
}

export function button(label, action, kind, attributes) {
  const onclick = () => attempt(node, action);
  const node = html("button.button", { type: "button", class: kind, onclick, ...attributes }, label);
  return node;
}

export const iconButton = (name, label, action) =>
  button(icon(name), action, "round", { "aria-label": label, title: label });

export const linkButton = (label, href, kind) => html("a.button", { href, class: kind }, label);

export const iconLink = (name, label, href) =>
  html("a.button.round", { href, "aria-label": label, title: label }, icon(name));

/** `submit` is given the values of the named fields. A refusal is shown until one of the fields changes. */
export function form(label, submit, ...fields) {
  const problem = html("p.problem", { role: "alert" });
  const send = () => submit(Object.fromEntries(new FormData(node)));
  function onsubmit(event) {
    event.preventDefault();
    fill(problem);
    attempt(node, send, (words) => fill(problem, words));
  }
  const oninput = () => fill(problem);
  const node = html(
    "form.stack",
    { onsubmit, oninput },
    fields,
    problem,
    html("button.button.primary", {}, label),
  );
  return node;
}

export const labelled = (label, hint) => html("span", {}, label, hint && html("small", {}, hint));

export const field = (label, attributes, hint) =>
  html("label.field", {}, labelled(label, hint), html("input", attributes));

// What a visitor has typed follows them from form to form, until they are signed in.
addEventListener("token", () => sessionStorage.removeItem(NAME_KEY));
const typedName = () => sessionStorage.getItem(NAME_KEY) ?? "";

export function nameField(attributes = { placeholder: _("Optional") }) {
  const oninput = ({ target }) => isSignedIn() || sessionStorage.setItem(NAME_KEY, target.value);
  const value = attributes.value ?? typedName();
  const input = { name: "name", autocomplete: "nickname", dir: "auto", ...attributes, value, oninput };
  return field(_("Your name"), input);
}

const setting = (label, hint, control) => html("label.setting", {}, labelled(label, hint), control);

/** `choices` are pairs of a value and its label. `change` is given the value itself, not its text. */
export function select(label, choices, chosen, change, hint) {
  const options = choices.map(([value, text]) => html("option", { selected: value === chosen }, text));
  const onchange = ({ target }) => change(choices[target.selectedIndex][0]);
  return setting(label, hint, html("select", { onchange, "data-key": label }, options));
}

/** A typed whole number. `change` is given null while it is empty. */
export function numberField(label, attributes, change, hint) {
  const oninput = ({ target }) => change(target.value === "" ? null : target.valueAsNumber);
  // The browser can point at a bad value only if it is in sight.
  const oninvalid = ({ target }) => unfold(target);
  const input = {
    type: "number",
    inputmode: "numeric",
    "data-key": label,
    ...attributes,
    oninput,
    oninvalid,
  };
  return setting(label, hint, html("input", input));
}

/** Open every `details` that hides a node. */
export function unfold(node) {
  const closed = node.closest("details:not([open])");
  if (!closed) return;
  closed.open = true;
  unfold(closed);
}

/** A switch, which springs back if `change` is refused. */
export function toggle(label, checked, change, hint) {
  const input = html("input", { type: "checkbox", role: "switch", checked, "data-key": label });
  function undo(words) {
    input.checked = !input.checked;
    toast(words);
  }
  input.addEventListener("change", () => attempt(input, () => change(input.checked), undo));
  input.addEventListener("click", (event) => input.ariaBusy === "true" && event.preventDefault());
  return setting(label, hint, input);
}

/** Like `fill`, but the keyboard stays on the control with the same `data-key`, or else the same words. */
export function redraw(node, ...children) {
  const key = (control) => control.dataset.key ?? control.getAttribute("href") ?? control.textContent;
  const focused = node.contains(document.activeElement) ? key(document.activeElement) : null;
  fill(node, children);
  const controls = focused === null ? [] : [...node.querySelectorAll("a, button, input, select, summary")];
  controls.find((control) => key(control) === focused)?.focus({ preventScroll: true });
  return node;
}

/** Like `fill`, for a live region: the same words are left alone, or a screen reader would say them again. */
export function tell(region, ...children) {
  const next = html("div", {}, children);
  if (next.textContent !== region.textContent) fill(region, [...next.childNodes]);
}

export const heading = (...words) => html("h1", { tabindex: -1 }, words);

export const bar = (...children) => html("header.bar", {}, children);

export function page(title, ...children) {
  setTitle(title);
  return html(
    "div.page",
    {},
    bar(iconLink("back", pgettext("screen", "Home"), "/"), heading(title)),
    children,
  );
}

export const paragraph = (...words) => html("p", {}, words);
export const pair = (...buttons) => html("div.pair", {}, buttons);
export const section = (title, ...children) => html("section.stack", {}, html("h2", {}, title), children);
export const panel = (...children) => html("div.panel", {}, children);

/** A line of a list: what it is, a note under that, and what can be done with it. */
export const row = (title, note, ...actions) =>
  html("div.row", {}, labelled(html("b", {}, title), note), actions);

/** The first cell of each row is its heading. */
export function grid(headings, rows) {
  const cell = (content, column) =>
    column ? html("td", {}, content) : html("th", { scope: "row" }, content);
  const head = headings.map((words) => html("th", { scope: "col" }, words));
  const body = rows.map((cells) => html("tr", {}, cells.map(cell)));
  const table = html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, body));
  return html("div.grid", {}, table);
}

let lastTapY;
addEventListener("click", (event) => (lastTapY = event.clientY), { capture: true });

/**
 * Open a modal dialog. The second half of a double tap neither closes it nor presses its last button, which is
 * the one that acts: if that button would be under the finger, the sheet moves to the top of the screen.
 */
export function sheet(title, ...children) {
  const openedAt = Date.now();
  const close = () => dialog.close();
  const onclick = ({ target }) => target === dialog && Date.now() - openedAt > DOUBLE_TAP_MS && close();
  const content = html(
    "div.stack",
    {},
    bar(html("h2", {}, title), iconButton("close", _("Close"), close)),
    children,
  );
  const dialog = html("dialog", { "aria-label": title, onclick, onclose: () => dialog.remove() }, content);
  document.body.append(dialog);
  dialog.showModal();
  const { top, bottom } = [...dialog.querySelectorAll(".button")].at(-1).getBoundingClientRect();
  dialog.classList.toggle("raised", top - FINGER_PX < lastTapY && lastTapY < bottom + FINGER_PX);
  return dialog;
}

export const closeSheets = () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close());

/** Say what will happen, and do it only if the player agrees. Whatever cannot be undone goes through this. */
export function askFirst(label, warning, action) {
  const agree = button(label, () => action().then(closeSheets), "danger solid");
  // Translators: Asks to confirm a button's action, such as "Leave the match".
  sheet(_("{action}?", { action: label }), paragraph(warning), agree);
}

export const confirmButton = (label, warning, action, kind = "danger") =>
  button(label, () => askFirst(label, warning, action), kind);
