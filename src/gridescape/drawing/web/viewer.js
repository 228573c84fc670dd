// Brings the markup of viewer.html to life.

const FOLLOWING_SPEED = 400; // pixels a second

class Viewer {
  constructor(scene) {
    this.scene = scene;
    this.chosen = this.pointedAt = this.frame = null;
    this.isFollowing = false;
    this.canvas = byId("board");
    this.camera = new Camera(scene);
    this.painter = new Painter(scene, this.camera, this.canvas);
    this.events = new EventList(scene.events, (step, cell) => this.showEvent(step, cell));
    const fastest = () => (this.isFollowing && this.camera.isZoomed ? FOLLOWING_SPEED / this.camera.cell : Infinity);
    this.playback = new Playback(scene, (step) => this.show(step), fastest);
    this.prompt = byId("cell").textContent;

    byId("viewer").classList.add("live");
    byId("stage").style.setProperty("--tallness", scene.height / scene.width);
    byId("plain").open = false;
    for (const image of document.querySelectorAll("[data-glyph]")) image.src = glyphs[image.dataset.glyph].src;
    for (const id of ["transport", "follow", "tick"]) byId(id).hidden = !scene.last;
    this.connectControls();
    this.connectBoard();
    onkeydown = (event) => this.press(event);
    this.sizes = new ResizeObserver(() => this.resize());
    this.sizes.observe(this.canvas);
    this.resize();
    this.show(0);
  }

  close() {
    this.playback.pause();
    this.sizes.disconnect();
    cancelAnimationFrame(this.frame);
    onkeydown = null;
  }

  connectControls() {
    const { scene, playback } = this;
    byId("play").onclick = () => playback.toggle();
    byId("back").onclick = () => playback.jump(playback.step - 1);
    byId("forward").onclick = () => playback.jump(playback.step + 1);
    byId("time").max = scene.last;
    byId("time").oninput = (event) => playback.jump(event.target.valueAsNumber);
    byId("in").onclick = () => this.zoom(2);
    byId("out").onclick = () => this.zoom(0.5);
    byId("fit").onclick = () => this.zoom(0);
    byId("follow").onclick = () => this.follow(!this.isFollowing);
    byId("row").max = scene.height - 1;
    byId("column").max = scene.width - 1;
    byId("go").onsubmit = (event) => {
      event.preventDefault();
      const cell = byId("row").valueAsNumber * scene.width + byId("column").valueAsNumber;
      this.follow(false);
      this.camera.closeIn(cell);
      this.choose(cell);
      this.canvas.focus();
    };
  }

  connectBoard() {
    const { camera, canvas } = this;
    watchGestures(canvas, {
      point: (place) => {
        this.pointedAt = place && camera.cellAt(place);
        this.describe();
      },
      tap: (place) => this.choose(camera.cellAt(place)),
      pan: (across, down) => {
        camera.pan(across, down);
        this.follow(false);
      },
      zoom: (factor, place) => this.zoom(factor, place),
    });
    canvas.onfocus = () => this.choose(this.chosen ?? this.scene.playerAt(this.playback.step));
  }

  press(event) {
    const { target, key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || target.matches("input:not(#time), pre")) return;
    if (key === " " && target.matches("button, summary")) return; // it presses them
    const click = (id) => () => byId(id).click();
    const stride = event.shiftKey ? 10 : 1;
    const onBoard = {
      ArrowUp: () => this.moveCursor(-stride, 0),
      ArrowDown: () => this.moveCursor(stride, 0),
      ArrowLeft: () => this.moveCursor(0, -stride),
      ArrowRight: () => this.moveCursor(0, stride),
    };
    const action = {
      " ": click("play"),
      ArrowLeft: click("back"),
      ArrowRight: click("forward"),
      ",": click("back"),
      ".": click("forward"),
      Home: () => this.playback.jump(0),
      End: () => this.playback.jump(this.scene.last),
      "+": click("in"),
      "=": click("in"),
      "-": click("out"),
      0: click("fit"),
      f: click("follow"),
      F: click("follow"),
      ...(target === this.canvas ? onBoard : {}),
    }[key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  moveCursor(down, across) {
    const { scene } = this;
    const from = this.chosen ?? scene.playerAt(this.playback.step);
    const row = clamp(scene.rowOf(from) + down, 0, scene.height - 1);
    this.choose(row * scene.width + clamp(scene.columnOf(from) + across, 0, scene.width - 1));
    this.camera.reveal(this.chosen);
  }

  // The buttons zoom in on the chosen cell or else the player, not on an empty middle.
  zoom(factor, place) {
    const { camera } = this;
    const player = this.scene.playerAt(this.playback.step);
    const subject = this.isFollowing ? player : (this.chosen ?? player);
    const isInView = camera.cellAt(camera.pointOf(subject)) === subject;
    camera.zoom(factor, place);
    if (this.isFollowing || (!place && isInView)) camera.centreOn(subject);
    this.repaint();
  }

  follow(isOn) {
    this.isFollowing = isOn;
    byId("follow").setAttribute("aria-pressed", isOn);
    const player = this.scene.playerAt(this.playback.step);
    if (isOn && this.camera.isZoomed) this.camera.centreOn(player);
    else if (isOn) this.camera.closeIn(player);
    this.repaint();
  }

  choose(cell) {
    [this.chosen, this.pointedAt] = [cell, null];
    this.describe();
    this.repaint();
  }

  describe() {
    const cell = this.pointedAt ?? this.chosen;
    const words = cell === null ? this.prompt : cellWords(this.scene, cell);
    if (byId("cell").textContent !== words) byId("cell").textContent = words;
  }

  showEvent(step, cell) {
    this.playback.jump(step);
    this.camera.reveal(cell);
    this.choose(cell);
    this.canvas.scrollIntoView({ block: "nearest" });
  }

  show(step) {
    const time = timeWords(this.scene, step);
    byId("time").value = step;
    byId("time").setAttribute("aria-valuetext", time);
    byId("tick").textContent = time;
    byId("held").replaceChildren(...holdings(this.scene, step));
    this.events.show(step);
    if (this.isFollowing) this.camera.reveal(this.scene.playerAt(step));
    this.repaint();
  }

  resize() {
    const { canvas } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    this.camera.resize(width, height);
    this.paint();
  }

  repaint() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.paint();
    });
  }

  paint() {
    this.canvas.classList.toggle("zoomed", this.camera.isZoomed);
    this.painter.paint(this.playback.step, this.chosen);
  }
}
