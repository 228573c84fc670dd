// Paints the route as a thin line, which leaves the hazards under it in sight.
// Move n, counted from 0, leads from step n to step n + 1.

const MOST_LINES = 8000; // in view; more would be slow, and would hide the map
const RECENT_MOVES = 6;

class RouteLine {
  constructor(scene, camera) {
    Object.assign(this, { scene, camera, colour: `rgb(${scene.style.route})` });
    this.firstVisits = new Int32Array(scene.codes.length).fill(-1);
    for (let step = scene.made; step >= 0; step--) this.firstVisits[scene.ends[step]] = step;
  }

  // The moves to draw, or null if they are too many.
  movesInView() {
    const { scene } = this;
    const { top, left, bottom, right } = this.camera.visible();
    const [first, end] = [(top - 2) * scene.width, (bottom + 2) * scene.width];
    const moves = [];
    for (let move = 0; move < scene.isNew.length; move++) {
      const cell = scene.ends[move];
      if (cell < first || cell >= end || !(scene.isNew[move] || move >= scene.made)) continue;
      const column = cell % scene.width;
      if (column >= left - 2 && column < right + 2 && moves.push(move) > MOST_LINES) return null;
    }
    return moves;
  }

  paint(pen, step, moves) {
    const { made, last, style } = this.scene;
    const size = this.camera.cell;
    const [width, isRoomy, shown] = [clamp(size * 0.14, 1.3, 5), size >= style.roomy, Math.min(step, made)];
    const stroke = (path, strokeStyle, lineWidth, globalAlpha = 1) => {
      Object.assign(pen, { strokeStyle, lineWidth, globalAlpha }).stroke(path);
    };
    pen.save();
    Object.assign(pen, { lineJoin: isRoomy ? "round" : "bevel", lineCap: isRoomy ? "round" : "butt" });
    const walked = moves.filter((move) => move < shown);
    const line = this.path(walked);
    stroke(this.path(moves.filter((move) => move >= shown && move < made)), this.colour, width * 0.8, 0.3);
    if (isRoomy) stroke(line, "#fff", width + 2, 0.8);
    stroke(line, this.colour, width);
    const count = Math.min(shown, RECENT_MOVES);
    stroke(this.path(Array.from({ length: count }, (_, n) => shown - count + n)), this.colour, width * 1.4);
    pen.fillStyle = this.colour;
    if (size >= 18) pen.fill(this.arrows(walked, width * 1.7));
    if (step === last) {
      pen.setLineDash([isRoomy ? 0 : 2, Math.max(width * 2.4, 3)]);
      stroke(this.path(moves.filter((move) => move >= made)), this.colour, width * 1.2);
    }
    pen.restore();
  }

  // Where a move's line starts, the point that a jump's arc bends towards, and where it ends.
  course(move) {
    const { scene, camera } = this;
    const percent = camera.cell >= scene.style.roomy ? camera.cell / 100 : 0; // small cells have one lane
    const shifted = (cell, at) => {
      const [x, y] = camera.pointOf(cell);
      return [x + scene.shifts[at + 1] * percent, y + scene.shifts[at] * percent];
    };
    const [tail, tip] = [shifted(scene.ends[move], 4 * move), shifted(scene.enters(move + 1), 4 * move + 2)];
    const bow = scene.isJump[move] * scene.style.jumpBow;
    const bend = [(tail[0] + tip[0]) / 2 - (tip[1] - tail[1]) * bow, (tail[1] + tip[1]) / 2 + (tip[0] - tail[0]) * bow];
    return [tail, bend, tip];
  }

  // The line breaks off where a portal is taken.
  path(moves) {
    const path = new Path2D();
    let following = -1;
    for (const move of moves) {
      const [tail, bend, tip] = this.course(move);
      if (move === following && !this.scene.detours[move]) path.lineTo(...tail);
      else path.moveTo(...tail);
      if (this.scene.isJump[move]) path.quadraticCurveTo(...bend, ...tip);
      else path.lineTo(...tip);
      following = move + 1;
    }
    return path;
  }

  arrows(moves, size) {
    const path = new Path2D();
    const every = Math.max(2, Math.round(70 / this.camera.cell));
    for (const move of moves.filter((move) => move % every === 0 || this.scene.isJump[move])) {
      const [tail, bend, tip] = this.course(move);
      const [x, y] = [0, 1].map((axis) => (tail[axis] + 2 * bend[axis] + tip[axis]) / 4);
      const heading = Math.atan2(tip[1] - tail[1], tip[0] - tail[0]);
      const corner = (turn) => [x + size * Math.cos(heading + turn), y + size * Math.sin(heading + turn)];
      path.moveTo(...corner(0));
      path.lineTo(...corner(2.25));
      path.lineTo(...corner(-2.25));
    }
    return path;
  }

  // The player's tick on each cell so far. Of several visits, the latest is given.
  labelTicks(pen, step) {
    const { scene, camera } = this;
    const { top, left, bottom, right } = camera.visible();
    const labelled = new Set();
    Object.assign(pen, { font: "11px system-ui", textAlign: "center", textBaseline: "middle", lineWidth: 1 });
    for (let at = Math.min(step, scene.made); at > 0; at--) {
      const cell = scene.ends[at];
      const [row, column] = [scene.rowOf(cell), scene.columnOf(cell)];
      if (row < top || row >= bottom || column < left || column >= right || labelled.has(cell)) continue;
      labelled.add(cell);
      const [x, y] = camera.pointOf(cell);
      const width = pen.measureText(scene.ticks[at]).width + 5;
      if (at % Math.ceil(width / camera.cell)) continue; // it would run into the next
      const box = [x + camera.cell / 2 - width - 1, y - camera.cell / 2 + 1, width, 13];
      Object.assign(pen, { fillStyle: "#fff", strokeStyle: this.colour }).fillRect(...box);
      pen.strokeRect(...box);
      pen.fillStyle = this.colour;
      pen.fillText(scene.ticks[at], box[0] + width / 2, box[1] + 7);
    }
  }
}
