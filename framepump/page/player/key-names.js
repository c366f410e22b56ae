// A key's code names its place on a US keyboard. This gives what is printed on the user's.

/** @type {Record<string, string>} */
const SIGNS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", Comma: ",", Period: "." };

/** @typedef {{ getLayoutMap(): Promise<Map<string, string>> }} Keyboard */

// Only some browsers tell the layout, and none does inside another site's frame.
const { keyboard } = /** @type {{ keyboard?: Keyboard }} */ (/** @type {unknown} */ (navigator));
const layout = await keyboard?.getLayoutMap().catch(() => undefined);

/**
 * @param {string} code
 * @returns {string}
 */
export function keyName(code) {
  const printed = layout?.get(code)?.toUpperCase();
  return printed ?? SIGNS[code] ?? code.replace(/^(Key|Digit)/, "").replace(/([a-z])(?=[A-Z\d])/g, "$1 ");
}
