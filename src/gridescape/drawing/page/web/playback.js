// Plays the run. A slow move is seen to be slow, and one that takes no time is still seen.

import { clamp } from "./helpers.js";

const FEWEST_STEPS_A_SECOND = 5;
const LONGEST_SHOW = 20; // seconds

export class Playback {
  step = 0;
  frame = 0;

  /**
   * @param {import("./scene.js").Scene} scene @param {AbortSignal} signal Disposes of it.
   * @param {{ show: (step: number) => void, onToggle: (isPlaying: boolean) => void, fastest: () => number }} screen
   *   `fastest` gives the most steps a second that can be made out at present.
   */
  constructor(scene, signal, screen) {
    this.scene = scene;
    this.screen = screen;
    signal.addEventListener("abort", () => this.pause());
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.step = clamp(step, 0, this.scene.last);
    this.screen.show(this.step);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.screen.onToggle(false);
  }

  toggle() {
    const { last, ticks } = this.scene;
    if (this.frame || !last) return this.pause();
    if (this.step === last) this.jump(0);
    const usual = Math.max(ticks[last], 1) / last;
    /** @param {number} step */
    const length = (step) => clamp((ticks[step + 1] - ticks[step]) / usual, 0.5, 4);
    let [then, progress] = [performance.now(), 0];
    const advance = () => {
      const [now, before] = [performance.now(), this.step];
      const speed = Math.max(FEWEST_STEPS_A_SECOND, Math.min(last / LONGEST_SHOW, this.screen.fastest()));
      progress += (Math.min(now - then, 250) / 1000) * speed;
      then = now;
      while (this.step < last && progress >= length(this.step)) progress -= length(this.step++);
      if (this.step !== before) this.screen.show(this.step);
      if (this.step === last) this.pause();
      else this.frame = requestAnimationFrame(advance);
    };
    this.screen.onToggle(true);
    advance();
  }
}
