// Paints the board: the ground and the route, then the things, the marks and the rulers.

const WITH_NUMBERS = 24; // pixels that a cell needs
const FADED = 0.35;

class Painter {
  constructor(scene, camera, canvas) {
    Object.assign(this, { scene, camera, canvas, pen: canvas.getContext("2d"), sprites: new Map() });
    this.ground = new Ground(scene, camera);
    this.line = new RouteLine(scene, camera);
    const breaks = scene.events.map(([, , cell]) => cell).filter((cell) => scene.isWall[cell]);
    this.landmarks = [...scene.landmarks, ...breaks.slice(0, 300)];
  }

  paint(step, chosen) {
    const { scene, camera, pen, canvas } = this;
    const { left, top, right, bottom } = camera.frame;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.save();
    if (camera.isZoomed) {
      pen.beginPath();
      pen.rect(left, top, right - left, bottom - top);
      pen.clip();
    }
    const moves = this.line.movesInView();
    this.ground.paint(pen, step, moves ? null : this.line.firstVisits);
    if (camera.cell >= scene.style.roomy) {
      for (const spread of scene.spreads) {
        this.ground.paintTexture(pen, spread, this.sprite(spread.texture, camera.cell), scene.ticks[step]);
      }
      this.paintGrid();
    }
    const showsThings = camera.cell >= scene.style.smallestInCell;
    if (showsThings) this.eachCell((cell) => scene.isWall[cell] && this.paintThing(cell, step, camera.cell));
    this.line.paint(pen, step, moves ?? []);
    if (showsThings) this.eachCell((cell) => scene.isWall[cell] || this.paintThing(cell, step, camera.cell));
    if (camera.cell >= WITH_NUMBERS) this.paintCosts();
    if (camera.cell < scene.style.smallestGlyph * 0.75) this.paintLandmarks(step);
    this.paintMarks(step);
    if (chosen !== null) this.paintCursor(chosen);
    pen.restore();
    this.paintRulers();
  }

  eachCell(visit) {
    const { top, left, bottom, right } = this.camera.visible();
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) visit(row * this.scene.width + column);
    }
  }

  // A glyph scaled once, and not again for each of ten thousand coins.
  sprite(glyph, size) {
    const side = Math.max(1, Math.round(size * devicePixelRatio));
    const key = glyph * 4096 + side;
    if (!this.sprites.has(key)) {
      if (this.sprites.size > 600) this.sprites.clear();
      const sprite = Object.assign(document.createElement("canvas"), { width: side, height: side });
      Object.assign(sprite.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(glyphs[glyph], 0, 0, side, side);
      this.sprites.set(key, sprite);
    }
    return this.sprites.get(key);
  }

  stamp(glyph, cell, size, alpha = 1, nudge = 0) {
    const [x, y] = this.camera.pointOf(cell);
    this.pen.globalAlpha = alpha;
    this.pen.drawImage(this.sprite(glyph, size), x + nudge - size / 2, y + nudge - size / 2, size, size);
    this.pen.globalAlpha = 1;
  }

  paintThing(cell, step, size) {
    const { scene } = this;
    const [thing, isUsed] = [scene.things[scene.codes[cell]], scene.isUsed(cell, step)];
    if (!thing) return isUsed && this.stamp(scene.marks.broken, cell, size);
    const alpha = isUsed ? FADED : 1;
    if (scene.joins[cell] && size === this.camera.cell) this.stamp(thing.joins[scene.joins[cell]], cell, size, alpha);
    this.stamp(thing.delay > scene.ticks[step] ? thing.waiting : thing.glyph, cell, size, alpha);
  }

  // Larger than their cells, as far as that makes none overlap another.
  paintLandmarks(step) {
    const { scene, camera, pen } = this;
    const size = scene.style.smallestGlyph;
    const taken = [];
    for (const cell of this.landmarks) {
      const isThere = scene.isWall[cell] ? scene.isUsed(cell, step) : !scene.isUsed(cell, step);
      const [x, y] = camera.pointOf(cell);
      if (!isThere) continue;
      if (taken.some((other) => Math.abs(other[0] - x) < size && Math.abs(other[1] - y) < size)) continue;
      taken.push([x, y]);
      pen.beginPath();
      pen.arc(x, y, size * 0.6, 0, 2 * Math.PI);
      Object.assign(pen, { fillStyle: "#fff" }).fill();
      this.paintThing(cell, step, size);
    }
  }

  paintMarks(step) {
    const { scene, camera } = this;
    const { marks, crash } = scene;
    const { roomy, smallestGlyph } = scene.style;
    const size = camera.cell < roomy ? smallestGlyph * 1.25 : Math.max(camera.cell, smallestGlyph);
    const isOccupied = (cell) => scene.codes[cell] in scene.things;
    this.stamp(marks.start, scene.ends[0], size, isOccupied(scene.ends[0]) ? FADED : 1);
    for (const cell of scene.rings) this.stamp(marks.ring, cell, size * (size > WITH_NUMBERS ? 1.2 : 1.5));
    const player = scene.playerAt(step);
    this.stamp(marks.player, player, isOccupied(player) && size > WITH_NUMBERS ? size * 0.7 : size);
    if (!scene.takesATickAMove && camera.cell >= WITH_NUMBERS) this.line.labelTicks(this.pen, step);
    if (crash === null) return;
    const stepsAside = size >= WITH_NUMBERS && (isOccupied(crash) || crash === player);
    const alpha = step === scene.last ? 1 : 0.6;
    this.stamp(marks.crash, crash, stepsAside ? size * 0.6 : size, alpha, stepsAside ? size * 0.28 : 0);
  }

  paintCosts() {
    const { scene, camera, pen } = this;
    const font = `${clamp(camera.cell * 0.26, 9, 14)}px system-ui`;
    Object.assign(pen, { font, fillStyle: "#1c212c", textAlign: "right", textBaseline: "alphabetic" });
    this.eachCell((cell) => {
      if (!scene.extraCosts[cell] || scene.isWall[cell]) return;
      const [x, y] = camera.pointOf(cell).map((at) => at + camera.cell * 0.43);
      pen.fillText(`×${scene.extraCosts[cell] + 1}`, x, y);
    });
  }

  paintGrid() {
    const { x, y, cell: size } = this.camera;
    const { top, left, bottom, right } = this.camera.visible();
    const { pen } = this;
    pen.fillStyle = "#1c212c18";
    for (let row = top; row <= bottom; row++) pen.fillRect(x + left * size, y + row * size, (right - left) * size, 1);
    for (let column = left; column <= right; column++) pen.fillRect(x + column * size, y + top * size, 1, (bottom - top) * size);
  }

  paintCursor(cell) {
    const [x, y] = this.camera.pointOf(cell);
    const side = Math.max(this.camera.cell, 10);
    for (const [strokeStyle, lineWidth] of [["#fff", 5], ["#005ca0", 2.5]]) {
      Object.assign(this.pen, { strokeStyle, lineWidth }).strokeRect(x - side / 2, y - side / 2, side, side);
    }
  }

  paintRulers() {
    const { scene, camera, pen } = this;
    const { frame, cell: size } = camera;
    const { top, left, bottom, right } = camera.visible();
    const numbers = (first, end, room) => {
      const power = 10 ** Math.max(0, Math.floor(Math.log10(room / size)));
      const every = power * [1, 2, 5, 10].find((digit) => digit * power * size >= room);
      const start = Math.ceil(first / every) * every;
      return Array.from({ length: Math.ceil((end - start) / every) }, (_, n) => start + n * every);
    };
    const fillStyle = getComputedStyle(this.canvas).color;
    Object.assign(pen, { font: "11px system-ui", fillStyle, textAlign: "right", textBaseline: "middle" });
    for (const row of numbers(top, bottom, 16)) {
      const y = camera.y + (row + 0.5) * size;
      if (y >= frame.top && y <= frame.bottom) pen.fillText(row, Math.max(frame.left, camera.x) - 8, y);
    }
    pen.textAlign = "center";
    for (const column of numbers(left, right, 8 * String(right).length + 6)) {
      const x = camera.x + (column + 0.5) * size;
      const overhang = 3.5 * String(column).length - 10;
      if (x >= frame.left && x <= frame.right - Math.max(overhang, 0)) pen.fillText(column, x, Math.max(frame.top, camera.y) - 13);
    }
  }
}
