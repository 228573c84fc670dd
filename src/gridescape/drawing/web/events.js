// The list of events. It holds a page of them at a time, as there may be many thousands.

const EVENTS_A_PAGE = 100;

class EventList {
  constructor(events, goTo) {
    Object.assign(this, { events, goTo, steps: events.map(([step]) => step), list: byId("events") });
    byId("pages").hidden = events.length <= EVENTS_A_PAGE;
    byId("earlier").onclick = () => this.turnTo(this.first - EVENTS_A_PAGE);
    byId("later").onclick = () => this.turnTo(this.first + EVENTS_A_PAGE);
  }

  show(step) {
    const past = countUpTo(this.steps, step);
    if (past === this.past) return;
    this.past = past;
    const latest = Math.max(past - 1, 0);
    this.turnTo(latest - (latest % EVENTS_A_PAGE));
    const item = this.list.children[latest - this.first];
    if (!item) return;
    const lowest = item.offsetTop + item.offsetHeight - this.list.clientHeight;
    this.list.scrollTop = clamp(this.list.scrollTop, lowest, item.offsetTop);
  }

  turnTo(first) {
    if (first !== this.first) {
      this.first = first;
      const items = this.events.slice(first, first + EVENTS_A_PAGE).map(([step, words, cell]) => {
        const item = document.createElement("li");
        const onclick = () => this.goTo(step, cell);
        item.append(Object.assign(document.createElement("button"), { textContent: words, onclick }));
        return item;
      });
      this.list.replaceChildren(...items);
      byId("earlier").disabled = first === 0;
      byId("later").disabled = first + EVENTS_A_PAGE >= this.events.length;
    }
    this.list.querySelectorAll("button").forEach((button, at) => {
      button.classList.toggle("past", first + at < this.past);
      if (first + at === this.past - 1) button.setAttribute("aria-current", "step");
      else button.removeAttribute("aria-current");
    });
  }
}
