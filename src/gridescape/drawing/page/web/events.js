// The list of events. It holds a page of them at a time, as there may be many thousands.

import { clamp, countUpTo, element, grouped, part } from "./helpers.js";

const EVENTS_A_PAGE = 100;

export class EventList {
  first = -1;
  past = -1;

  /**
   * @param {HTMLElement} root @param {import("./scene.js").Caption[]} events
   * @param {(step: number, cell: number) => void} goTo @param {AbortSignal} signal
   */
  constructor(root, events, goTo, signal) {
    this.root = root;
    this.events = events;
    this.goTo = goTo;
    this.steps = events.map(([step]) => step);
    this.list = part(root, "#events");
    part(root, "#pages").hidden = events.length <= EVENTS_A_PAGE;
    part(root, "#earlier").addEventListener("click", () => this.turnTo(this.first - EVENTS_A_PAGE), { signal });
    part(root, "#later").addEventListener("click", () => this.turnTo(this.first + EVENTS_A_PAGE), { signal });
    signal.addEventListener("abort", () => this.list.replaceChildren());
  }

  /** @param {number} step */
  show(step) {
    const past = countUpTo(this.steps, step);
    if (past === this.past) return;
    this.past = past;
    const latest = Math.max(past - 1, 0);
    // The events of one step may lie on two pages.
    const stays = this.first >= 0 && this.steps[this.first + EVENTS_A_PAGE - 1] === step;
    this.turnTo(stays ? this.first : latest - (latest % EVENTS_A_PAGE));
  }

  /** @param {number} first */
  turnTo(first) {
    const { root, list, events } = this;
    if (first < 0 || first >= Math.max(events.length, 1)) return;
    if (first !== this.first) {
      this.first = first;
      const items = events.slice(first, first + EVENTS_A_PAGE).map(([step, words, cell]) => {
        const onclick = () => this.goTo(step, cell);
        return element("li", "", Object.assign(element("button", "", words), { onclick }));
      });
      list.replaceChildren(...items);
      list.scrollTop = 0;
      const end = first + items.length;
      part(root, "#range").textContent = `${grouped(first + 1)} to ${grouped(end)} of ${grouped(events.length)}`;
      // A button that is really disabled would lose the focus.
      part(root, "#earlier").ariaDisabled = String(first === 0);
      part(root, "#later").ariaDisabled = String(end === events.length);
    }
    list.querySelectorAll("button").forEach((button, at) => {
      button.classList.toggle("past", first + at < this.past);
      button.ariaCurrent = first + at === this.past - 1 ? "step" : null;
    });
    const item = list.children[Math.max(this.past - 1, 0) - first];
    if (!(item instanceof HTMLElement)) return;
    list.scrollTop = clamp(list.scrollTop, item.offsetTop + item.offsetHeight - list.clientHeight, item.offsetTop);
  }
}
