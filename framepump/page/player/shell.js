// All that surrounds the picture in both forms of the page: the bar, the keys' legend and the curtain.

import { ControlsDialog } from "./controls-dialog.js";
import { button, icon, make } from "./dom.js";
import { keyName } from "./key-names.js";

/** @typedef {import("./keyboard.js").Shortcut} Shortcut */

export const PLAY_ICON = "M7 4l13 8-13 8z";
export const PAUSE_ICON = "M8 5v14M16 5v14";
const SOUND_ICON = "M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 010 6M19 6a8 8 0 010 12";
const MUTED_ICON = "M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6";
const CONTROLS_ICON = "M2 6h20v12H2zM5.5 12h5M8 9.5v5M15 13h.01M18 11h.01";
const FULL_SCREEN_ICON = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";

/** @type {[string, import("./pads.js").Button[]][]} */
const LEGEND = [
  ["D-pad", ["Left", "Up", "Down", "Right"]],
  ["B", ["B"]],
  ["A", ["A"]],
  ["Select", ["Select"]],
  ["Start", ["Start"]],
];

export class Shell {
  #player;
  #title = make("h1");
  #actions = make("nav", { "aria-label": "Player" });
  #legend = make("footer", { class: "legend" });
  #curtain = make("div", { class: "curtain", role: "alert", hidden: "" });

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.#player = player;
    const { screen } = player;
    const resume = button({ class: "resume primary" }, () => player.play(), icon(PLAY_ICON), "Play");
    screen.element.append(resume, player.notices.element, this.#curtain);
    const bar = make("header", { class: "bar" }, this.#title, this.#actions);
    document.body.replaceChildren(bar, make("main", {}, screen.element), this.#legend);
    this.#addPlayerActions();
    this.#showLegend();
    player.bindings.addEventListener("change", () => this.#showLegend());
    player.addEventListener("change", () => {
      resume.hidden = !player.game || player.motion !== null;
      if (!player.game) return;
      this.#curtain.hidden = true;
      this.#title.textContent = player.game.name;
      document.title = player.game.name;
    });
    resume.hidden = true;
    // A button that kept the focus after a click would take the Enter that is meant for the game.
    addEventListener(
      "click",
      ({ target, detail }) => {
        const isByPointer = detail > 0;
        const clicked = target instanceof Element ? target : null;
        if ((isByPointer && clicked?.closest("button") && !clicked.closest("dialog")) || clicked === resume)
          screen.canvas.focus();
      },
      { capture: true },
    );
    screen.canvas.focus();
  }

  /**
   * Adds a button to the bar, with a key that does the same.
   * @param {Shortcut} shortcut
   * @param {string} outline
   * @returns {HTMLButtonElement}
   */
  addAction(shortcut, outline) {
    const { name, code, press } = shortcut;
    const attributes = { class: "quiet", title: `${name} (${keyName(code)})`, "aria-label": name };
    const element = button(attributes, press, icon(outline), make("span", {}, name));
    this.#player.shortcuts.push(shortcut);
    this.#actions.append(element);
    return element;
  }

  /**
   * Covers the picture, until a game is loaded, with the reason that there is none.
   * @param {string} heading
   * @param {string} text
   * @param {HTMLButtonElement} cure
   */
  showCurtain(heading, text, cure) {
    this.#player.load(null);
    for (const open of document.querySelectorAll("dialog")) open.close();
    this.#curtain.replaceChildren(make("h2", {}, heading), make("p", {}, text), cure);
    this.#curtain.hidden = false;
    cure.focus();
  }

  #addPlayerActions() {
    const player = this.#player;
    const pause = this.addAction(
      { code: "KeyP", name: "Pause", press: () => player.togglePause() },
      PAUSE_ICON,
    );
    player.addEventListener("change", () => pause.setAttribute("aria-pressed", `${!player.motion}`));

    const showMute = () => {
      mute.setAttribute("aria-pressed", `${player.sound.isMuted}`);
      mute.firstChild?.replaceWith(icon(player.sound.isMuted ? MUTED_ICON : SOUND_ICON));
    };
    const toggleMute = () => {
      player.sound.toggleMute();
      showMute();
    };
    const mute = this.addAction({ code: "KeyM", name: "Mute", press: toggleMute }, SOUND_ICON);
    showMute();

    const controls = new ControlsDialog(player);
    this.addAction({ code: "KeyK", name: "Controls", press: () => controls.open() }, CONTROLS_ICON);
    if (document.fullscreenEnabled) {
      this.addAction({ code: "KeyF", name: "Full screen", press: toggleFullScreen }, FULL_SCREEN_ICON);
    }
  }

  #showLegend() {
    const items = LEGEND.map(([name, buttons]) => {
      const bindings = buttons.map((button) =>
        this.#player.bindings.at({ device: "keyboard", player: 0, button }),
      );
      return make("span", {}, ...bindings.map(({ code }) => make("kbd", {}, keyName(code))), name);
    });
    this.#legend.replaceChildren(...items);
  }
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}
