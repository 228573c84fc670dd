// Plays the run. A slow move is seen to be slow, and one that takes no time is still seen.

const FEWEST_MOVES_A_SECOND = 5;
const LONGEST_SHOW = 20; // seconds

class Playback {
  // `fastest` gives the most moves a second that can be made out at present.
  constructor(scene, show, fastest) {
    Object.assign(this, { scene, show, fastest, step: 0, frame: null });
  }

  jump(step) {
    this.pause();
    this.show((this.step = clamp(step, 0, this.scene.last)));
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    byId("play").textContent = "Play";
    byId("status").setAttribute("aria-live", "polite");
  }

  toggle() {
    const { last, ticks } = this.scene;
    if (this.frame !== null || !last) return this.pause();
    if (this.step === last) this.jump(0);
    const usual = Math.max(ticks[last], 1) / last;
    const length = (step) => clamp((ticks[step + 1] - ticks[step]) / usual, 0.5, 4);
    let [then, progress] = [performance.now(), 0];
    const advance = () => {
      const [now, before] = [performance.now(), this.step];
      const speed = Math.max(FEWEST_MOVES_A_SECOND, Math.min(last / LONGEST_SHOW, this.fastest()));
      progress += (Math.min(now - then, 250) / 1000) * speed;
      then = now;
      while (this.step < last && progress >= length(this.step)) progress -= length(this.step++);
      if (this.step !== before) this.show(this.step);
      if (this.step === last) this.pause();
      else this.frame = requestAnimationFrame(advance);
    };
    byId("play").textContent = "Pause";
    byId("status").setAttribute("aria-live", "off"); // a screen reader could not keep up
    advance();
  }
}
