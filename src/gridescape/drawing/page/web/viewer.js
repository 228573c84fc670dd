// Brings the markup of viewer.html to life.

import { EventList } from "./events.js";
import { part } from "./helpers.js";
import { cellWords, holdings, nextNamed, positionWords, timeWords } from "./inspector.js";
import { MapView } from "./map_view.js";
import { Playback } from "./playback.js";

const FOLLOWING_SPEED = 400; // pixels a second

export class Viewer {
  life = new AbortController();

  /**
   * @param {HTMLElement} root @param {import("./scene.js").Scene} scene
   * @param {GlobalEventHandlers} keyboard Where it listens for keys.
   */
  constructor(root, scene, keyboard = root) {
    const { signal } = this.life;
    this.root = root;
    this.scene = scene;
    root.classList.add("live");
    part(root, "#stage").style.setProperty("--tallness", String(scene.height / scene.width));
    part(root, "#plain").removeAttribute("open");
    for (const image of root.querySelectorAll("img")) image.src ||= scene.glyphs[Number(image.dataset.glyph)].src;
    for (const id of ["#transport", "#follow", "#tick"]) part(root, id).hidden = !scene.last;
    this.view = new MapView(part(root, "#board"), scene, () => this.describe(), signal);
    this.events = new EventList(root, scene.events, (step, cell) => this.showEvent(step, cell), signal);
    const { view } = this;
    this.playback = new Playback(scene, signal, {
      show: (step) => this.show(step),
      fastest: () => (view.isFollowing && view.camera.isZoomed ? FOLLOWING_SPEED / view.camera.cell : Infinity),
      onToggle: (isPlaying) => {
        part(root, "#play").textContent = isPlaying ? "Pause" : "Play";
        part(root, "#status").ariaLive = isPlaying ? "off" : "polite"; // a screen reader could not keep up
      },
    });
    this.connectControls();
    keyboard.addEventListener("keydown", (event) => this.press(event), { signal });
    this.show(0);
  }

  dispose() {
    this.life.abort();
  }

  /** @param {string} id @returns {HTMLInputElement} */
  input(id) {
    return part(this.root, id);
  }

  connectControls() {
    const { root, scene, playback, view } = this;
    /** @type {(id: string, type: string, action: () => void) => void} */
    const on = (id, type, action) => {
      const listener = (/** @type {Event} */ event) => {
        event.preventDefault();
        action();
      };
      part(root, id).addEventListener(type, listener, { signal: this.life.signal });
    };
    const [time, row, column, name] = ["#time", "#row", "#column", "#name"].map((id) => this.input(id));
    [time.max, row.max, column.max] = [scene.last, scene.height - 1, scene.width - 1].map(String);
    on("#play", "click", () => playback.toggle());
    on("#back", "click", () => playback.jump(playback.step - 1));
    on("#forward", "click", () => playback.jump(playback.step + 1));
    on("#time", "input", () => playback.jump(time.valueAsNumber));
    on("#in", "click", () => view.zoom(2));
    on("#out", "click", () => view.zoom(0.5));
    on("#fit", "click", () => view.zoom(0));
    on("#follow", "click", () => view.follow(!view.isFollowing));
    on("#go", "submit", () => {
      view.closeIn(row.valueAsNumber * scene.width + column.valueAsNumber);
      view.canvas.focus();
    });
    on("#name", "input", () => name.setCustomValidity(""));
    on("#find", "submit", () => {
      const cell = nextNamed(scene, name.value, view.chosen ?? -1, view.step);
      if (cell !== null) return view.closeIn(cell);
      name.setCustomValidity("Nothing on the map has that name.");
      name.reportValidity();
    });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { target, key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || !(target instanceof Element)) return;
    if (target.matches("input:not(#time), textarea, pre") || (key === " " && target.matches("button, summary"))) return;
    const { view, playback } = this;
    const stride = event.shiftKey ? 10 : 1;
    const way = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[key];
    const button = [...this.root.querySelectorAll("button")].find((b) => b.dataset.keys?.split("|").includes(key));
    if (way && target === view.canvas) view.moveCursor(way[0] * stride, way[1] * stride);
    else if (key === "Home" || key === "End") playback.jump(key === "End" ? this.scene.last : 0);
    else if (button) button.click();
    else return;
    event.preventDefault();
  }

  describe() {
    const { cell, isFollowing } = this.view;
    const reading = part(this.root, "#cell");
    const words = cell === null ? "Point at or tap a cell to read it." : cellWords(this.scene, cell, this.view.step);
    if (reading.textContent !== words) reading.textContent = words;
    part(this.root, "#follow").ariaPressed = String(isFollowing);
  }

  /** @param {number} step @param {number} cell */
  showEvent(step, cell) {
    this.playback.jump(step);
    this.view.reveal(cell);
    this.view.canvas.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} step */
  show(step) {
    const { root, scene } = this;
    const time = timeWords(scene, step);
    Object.assign(this.input("#time"), { value: step, ariaValueText: time });
    part(root, "#tick").textContent = time;
    part(root, "#place").textContent = `at ${positionWords(scene, scene.playerAt(step))}`;
    part(root, "#held").replaceChildren(...holdings(scene, step));
    this.events.show(step);
    this.view.show(step);
  }
}
