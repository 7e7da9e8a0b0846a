// Moments in words, in this device's zone.

import { date } from "./i18n.js";

const TIME = { hour: "numeric", minute: "2-digit" };
const DAY = { day: "numeric", month: "short" };

const isToday = (time) => new Date(time).toDateString() === new Date().toDateString();

/** The time of day if it is today, and otherwise the date. */
export const shortTime = (time) => date(time, isToday(time) ? TIME : DAY);

/** The time of day, with the date unless it is today. */
export const clockTime = (time) => date(time, isToday(time) ? TIME : { ...DAY, ...TIME });

export const fullTime = (time) => date(time, { dateStyle: "medium", timeStyle: "short" });
