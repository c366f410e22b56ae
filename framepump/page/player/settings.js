// The player's own choices, such as the keys.
//
// `framepump play` has a new port each time. Local storage is kept apart by port, and cookies are not.

import { keep, recall } from "./storage.js";

const USES_COOKIES = location.hostname === "127.0.0.1";
const SECONDS_IN_A_YEAR = 365 * 24 * 60 * 60;

/**
 * @param {string} name
 * @returns {unknown} `null` if nothing readable is kept.
 */
export function recallSetting(name) {
  if (!USES_COOKIES) return recall(name);
  try {
    const value = document.cookie.match(`(?:^|; )framepump-${name}=([^;]*)`)?.[1];
    return JSON.parse(decodeURIComponent(value ?? "null"));
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keepSetting(name, value) {
  if (!USES_COOKIES) {
    keep(name, value);
    return;
  }
  const text = encodeURIComponent(JSON.stringify(value));
  // biome-ignore lint/suspicious/noDocumentCookie: older browsers have no other way to set one.
  document.cookie = `framepump-${name}=${text}; path=/; max-age=${SECONDS_IN_A_YEAR}; samesite=strict`;
}
