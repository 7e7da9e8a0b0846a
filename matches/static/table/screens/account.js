// Your name, your time off, your notices, the people you have blocked, and leaving.

import { html } from "../../drawing/dom.js";
import { N_, _, pgettext } from "../../drawing/i18n.js";
import { get, getAll, patch, post, remove, setToken } from "../api.js";
import { languageSwitch } from "../language.js";
import { forgetPush, pushSwitch } from "../push.js";
import {
  button,
  closeSheets,
  confirmButton,
  form,
  go,
  nameField,
  page,
  pair,
  panel,
  paragraph,
  reload,
  row,
  section,
  sheet,
  toast,
  toggle,
} from "../ui.js";
import { person } from "../words.js";
import { holidaySetting } from "./holiday.js";
import { quietHoursSetting } from "./quiet-hours.js";
import { emailField, newPasswordField, passwordField, registerButton, signInButton } from "./sign-in.js";

const NO_PUSH = N_(
  "This browser cannot notify you. It takes HTTPS and, on an iPhone, adding this page to the Home Screen.",
);

/** A button that opens a form. Once that is sent, `done` is shown, or else the screen is drawn again. */
function changeButton(title, send, fields, done) {
  async function submit(values) {
    await send(values);
    closeSheets();
    return done ? toast(done) : reload();
  }
  const open = () => sheet(title, form(_("Save"), submit, fields()));
  return button(_("Change"), open, "small", { "aria-label": title });
}

function credentials(me) {
  const present = () => me.has_password && passwordField(_("Present password"));
  const changeEmail = changeButton(
    _("Change your e-mail address"),
    (values) => post("/me/email", values),
    () => [emailField(), present()],
    _("Open the link that was mailed to the new address."),
  );
  const changePassword = changeButton(
    _("Change your password"),
    (values) => post("/me/password", values),
    () => [present(), newPasswordField(_("New password"), "new_password")],
    _("Changed. Your other devices are signed out."),
  );
  const send = () => post("/me/verification").then(() => toast(_("The link is on its way.")));
  const verify = button(_("Send the link"), send, "small");
  return [
    row(_("E-mail address"), me.email, changeEmail),
    me.email &&
      !me.email_verified &&
      row(_("Not verified yet"), _("Notices are mailed only once it is."), verify),
    me.has_password && row(_("Password"), null, changePassword),
  ];
}

/** Between them the switches cover every kind that the server has, so that all mail can be off, or on again. */
function mailSwitches(preferences, allKinds) {
  let mailed = preferences.email;
  function mail(kinds, label, hint) {
    const set = (wanted) => (mailed = [...mailed.filter((kind) => !kinds.includes(kind)), ...wanted]);
    async function change(on) {
      const before = mailed.filter((kind) => kinds.includes(kind));
      await patch("/me/preferences", { email: set(on ? kinds : []) }).catch((problem) => {
        set(before);
        throw problem;
      });
    }
    const isOn = kinds.some((kind) => mailed.includes(kind));
    return toggle(label, isOn, change, hint);
  }
  const others = allKinds.filter((kind) => !["your_turn", "reminder"].includes(kind));
  return [
    mail(["your_turn"], _("Mail me when it is my turn")),
    mail(["reminder"], _("Mail me when time runs short")),
    mail(
      others,
      _("Mail me everything else"),
      _("Invitations, starts, results and other news of your matches."),
    ),
  ];
}

const notices = (me, preferences, push, kinds) =>
  panel(push ?? row(_("Notifications"), NO_PUSH()), me.email_verified && mailSwitches(preferences, kinds));

async function download() {
  const file = new Blob([JSON.stringify(await get("/me/export"), null, 2)], { type: "application/json" });
  html("a", { href: URL.createObjectURL(file), download: "president.json" }).click();
}

/** The request revokes the token, and so the next screen's `restoreToken` deletes the cookie. */
async function signOut(request) {
  await request;
  await setToken(null);
  await forgetPush();
  go("/");
}

function blockedRow({ name, user_id }) {
  const unblock = () => remove(`/me/blocks/${user_id}`).then(reload);
  const warning = _("You and {name} may be seated together again.", { name: person(name) });
  return row(person(name), null, confirmButton(_("Unblock"), warning, unblock, "small"));
}

export async function accountScreen() {
  const [me, preferences, blocks, push, server] = await Promise.all([
    get("/me"),
    get("/me/preferences"),
    getAll("/me/blocks"),
    pushSwitch(),
    get("/server"),
  ]);
  const save = (values) => patch("/me", values);
  const rename = changeButton(_("Change your name"), save, () =>
    nameField({ value: me.name, required: true }),
  );
  const autoPass = (auto_pass) => save({ auto_pass });
  const deletion = _("Bots take your seats, and the others play on. This cannot be undone.");
  return page(
    _("Account"),
    panel(
      row(person(me.name), me.is_guest ? _("Guest") : _("Your name at the table"), rename),
      !me.is_guest && credentials(me),
    ),
    me.is_guest && [
      paragraph(
        _("As a guest, you play on this device alone. An account keeps your matches on every device."),
      ),
      pair(registerButton(me.name, "primary"), signInButton(_("Sign in"))),
    ],
    section(_("Language"), languageSwitch()),
    section(
      pgettext("settings", "Playing"),
      panel(toggle(_("Pass when I cannot play"), me.auto_pass, autoPass, _("In your new matches."))),
    ),
    section(_("Time off"), quietHoursSetting(preferences), holidaySetting(me)),
    section(_("Notices"), notices(me, preferences, push, server.notice_kinds)),
    blocks.length > 0 && section(pgettext("list of players", "Blocked"), panel(blocks.map(blockedRow))),
    section(
      _("Your data"),
      button(_("Download my data"), download),
      // A guest could never sign in again.
      !me.is_guest && button(_("Sign out"), () => signOut(post("/auth/logout"))),
      confirmButton(_("Delete my account"), deletion, () => signOut(remove("/me"))),
    ),
  );
}
