// What the browser keeps for the page. It may refuse, as in a private window or someone else's frame.

/**
 * @param {string} name
 * @returns {unknown} `null` if nothing readable is kept.
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`framepump:${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} Whether it was kept.
 */
export function keep(name, value) {
  try {
    localStorage.setItem(`framepump:${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
