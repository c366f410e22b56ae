// Puts the tools around the player, and keeps them up to date while they show.

import { button, make, messageOf } from "../player/dom.js";
import { Landmarks } from "./landmarks.js";
import { TestDialog } from "./test-dialog.js";
import { Timeline } from "./timeline.js";
import { makeTransport } from "./transport.js";
import { Travel } from "./travel.js";
import { Watches } from "./watches.js";
import { Writers } from "./writers.js";

const TOOLS_ICON = "M2 13h4l3-8 5 14 3-6h5";
/** In milliseconds. */
const REFRESH_PERIOD = 250;

export class Tools {
  #player;
  #server;
  #writers;
  #watches;
  #timeline;
  #landmarks;
  #testDialog;
  #toggle;
  #isShown = false;
  #isRefreshing = false;
  #testsFolder = "";

  /**
   * @param {import("../player/player.js").Player} player
   * @param {import("../player/shell.js").Shell} shell
   * @param {import("./server.js").Server} server
   */
  constructor(player, shell, server) {
    const travel = new Travel(player, server);
    this.#player = player;
    this.#server = server;
    this.#writers = new Writers(server, travel);
    this.#watches = new Watches(server, this.#writers);
    this.#timeline = new Timeline(server, travel, this.#writers);
    this.#landmarks = new Landmarks(travel);
    this.#testDialog = new TestDialog(server);
    this.#toggle = shell.addAction(
      { code: "KeyT", name: "Tools", press: () => this.show(!this.#isShown) },
      TOOLS_ICON,
    );

    const transport = makeTransport(player, server, travel, () => this.show(true));
    const save = button({ class: "save" }, () => this.#saveTest(), "Save as test…");
    const sections = [this.#watches.element, this.#writers.element, ...this.#landmarks.elements];
    document.body.append(
      make("section", { class: "dock", "aria-label": "Time" }, transport, this.#timeline.element),
      make("aside", {}, make("div", {}, ...sections), save),
    );
    this.#watches.addEventListener("change", () => {
      this.#timeline.watch(this.#watches.places);
      // New values, and the picture of a ROM that has just been loaded, come only with a frame.
      if (!player.motion) this.#showFrameAgain();
    });
    this.show(false);
    setInterval(() => this.#refresh(), REFRESH_PERIOD);
  }

  /** @param {import("./server.js").GameEvent} game */
  load(game) {
    this.#testsFolder = game.tests_folder;
    this.#writers.clear();
    this.#watches.load(game);
  }

  /** @param {boolean} isShown */
  show(isShown) {
    this.#isShown = isShown;
    this.#player.startResumes = !isShown;
    this.#toggle.setAttribute("aria-pressed", `${isShown}`);
    document.body.classList.toggle("has-tools", isShown);
  }

  /** @returns {Promise<void>} */
  #showFrameAgain() {
    return this.#player.show(() => this.#server.seek(this.#server.frame));
  }

  /** @returns {Promise<void>} */
  async #saveTest() {
    this.#player.pause();
    // A frame may still be on its way, and the dialog must show the one that will be saved.
    await this.#showFrameAgain();
    this.#testDialog.open(this.#watches.places, this.#testsFolder);
  }

  /** @returns {Promise<void>} */
  async #refresh() {
    const player = this.#player;
    if (!this.#isShown || !player.game || this.#isRefreshing) return;
    const { framesPerSecond } = player.game;
    this.#isRefreshing = true;
    try {
      const overview = await this.#server.timeline(this.#timeline.columns());
      this.#timeline.draw(overview, framesPerSecond);
      this.#landmarks.show(overview);
      // Lint takes a core, which play may need.
      if (!player.motion && overview.marked < overview.length) await this.#server.mark();
      player.notices.set("timeline", null);
    } catch (error) {
      if (player.game) player.notices.set("timeline", messageOf(error));
    } finally {
      this.#isRefreshing = false;
    }
  }
}
