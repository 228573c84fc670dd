// Shows the scene that page.py worked out. It applies no rule of the game itself.
const byId = (id) => document.getElementById(id);
const scene = JSON.parse(byId("scene").textContent);
const [height, width] = scene.shape;
const size = height * width;
const SMALLEST_GLYPH = 18;
const ROOMY = 8; // pixels a cell needs for the route to be a line with lanes
const MARGIN = 14;

const packed = Uint8Array.from(atob(scene.grids), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
const grids = new Uint8Array(await new Response(unpacked).arrayBuffer());
const [codes, before, after, cause, ...bytes] = Array.from({ length: 8 }, (_, index) =>
  grids.subarray(index * size, (index + 1) * size),
);
const arrival = new Int32Array(size);
const placed = [];
for (let cell = 0, tick = 0; cell < size; cell++) {
  const step = bytes[0][cell] | (bytes[1][cell] << 8) | (bytes[2][cell] << 16) | (bytes[3][cell] << 24);
  arrival[cell] = tick = (tick + ((step >>> 1) ^ -(step & 1))) | 0;
  if (codes[cell] in scene.things) placed.push(cell);
}

const cellAt = ([row, column]) => row * width + column;
function follow(cell, moves) {
  const offsets = { U: -width, D: width, L: -1, R: 1 };
  return [cell, ...Array.from(moves, (move) => (cell += offsets[move]))];
}
const path = follow(cellAt(scene.start), scene.moves);
const plan = follow(path.at(-1), scene.plan).slice(1);
const usedAt = new Map(scene.usedAt.map((entry) => [cellAt(entry), entry[2]]));

async function load(source) {
  const image = Object.assign(new Image(), { src: source });
  await image.decode();
  return image;
}
for (const thing of Object.values(scene.things)) thing.image = await load(thing.image);
for (const kind in scene.marks) scene.marks[kind] = await load(scene.marks[kind]);

const canvas = byId("board");
const pen = canvas.getContext("2d");
const raster = new OffscreenCanvas(width, height);
const picture = new ImageData(width, height);
const pixels = new Uint32Array(picture.data.buffer);
const pixelOf = (colour) => new Uint32Array(Uint8Array.of(...colour, 255).buffer)[0];
const palette = Uint32Array.from(scene.palette, pixelOf);
const routeColour = `rgb(${scene.routeColour})`;
let cellSize = 1;
let tick = 0;
let playing = null;

function fit() {
  const room = Math.min(
    (byId("controls").clientWidth - MARGIN) / width,
    Math.max(innerHeight - 290, 320) / height,
    64,
  );
  cellSize = room >= 3 ? Math.floor(room) : room;
  const sides = [width, height].map((cells) => Math.ceil(cells * cellSize) + 2 * MARGIN);
  [canvas.width, canvas.height] = sides.map((side) => side * devicePixelRatio);
  Object.assign(canvas.style, { width: `${sides[0]}px`, marginLeft: `${-MARGIN}px` });
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(MARGIN, MARGIN);
  show(tick);
}

const centre = (cell) => [((cell % width) + 0.5) * cellSize, (Math.floor(cell / width) + 0.5) * cellSize];

function stamp(image, cell, side) {
  const [x, y] = centre(cell);
  pen.drawImage(image, x - side / 2, y - side / 2, side, side);
}

function paintCells(steps, glyphSize) {
  for (let cell = 0; cell < size; cell++) {
    pixels[cell] = palette[arrival[cell] <= tick ? after[cell] : before[cell]];
  }
  if (glyphSize < 4) {
    for (const cell of placed) pixels[cell] = scene.things[codes[cell]].pixel;
  }
  if (tick === scene.lastTick && cellSize < ROOMY) {
    const ink = pixelOf(scene.inkColour);
    for (const cell of plan) pixels[cell] = ink;
  }
  if (!scene.lanes) {
    const colour = pixelOf(scene.routeColour);
    for (let step = 0; step <= steps; step++) pixels[path[step]] = colour;
  }
  raster.getContext("2d").putImageData(picture, 0, 0);
  pen.imageSmoothingEnabled = cellSize < 3;
  pen.drawImage(raster, 0, 0, width * cellSize, height * cellSize);
  pen.imageSmoothingEnabled = true;
  pen.fillStyle = "#1c212c16";
  for (let x = 0; x <= width && cellSize >= ROOMY; x++) pen.fillRect(x * cellSize, 0, 1, height * cellSize);
  for (let y = 0; y <= height && cellSize >= ROOMY; y++) pen.fillRect(0, y * cellSize, width * cellSize, 1);
}

function paintRoute(steps) {
  const line = new Path2D();
  for (const [x, y] of scene.lanes?.slice(0, steps + 1).flat() ?? []) {
    line.lineTo((x + 0.5) * cellSize, (y + 0.5) * cellSize);
  }
  pen.lineJoin = cellSize >= ROOMY ? "round" : "bevel";
  const thickness = Math.max(2, cellSize * 0.11);
  for (const [colour, extra] of [...(cellSize >= ROOMY ? [["#fff", 2]] : []), [routeColour, 0]]) {
    Object.assign(pen, { strokeStyle: colour, lineWidth: thickness + extra });
    pen.stroke(line);
  }
  pen.fillStyle = routeColour;
  for (const cell of tick === scene.lastTick && cellSize >= ROOMY ? plan : []) {
    const [x, y] = centre(cell);
    pen.fillRect(x - thickness / 2, y - thickness / 2, thickness, thickness);
  }
}

function show(wanted) {
  tick = Math.max(0, Math.min(wanted, scene.lastTick));
  const steps = Math.min(tick, path.length - 1);
  const big = Math.max(cellSize, SMALLEST_GLYPH);
  const glyphSize = scene.enlarge ? big : cellSize;
  pen.clearRect(-MARGIN, -MARGIN, canvas.width + MARGIN, canvas.height + MARGIN);
  paintCells(steps, glyphSize);
  paintRoute(steps);
  for (const cell of glyphSize >= 4 ? placed : []) {
    pen.globalAlpha = usedAt.get(cell) <= tick ? 0.35 : 1;
    stamp(scene.things[codes[cell]].image, cell, glyphSize);
  }
  pen.globalAlpha = 1;
  stamp(scene.marks.start, path[0], big);
  stamp(scene.marks.player, path[steps], big);
  if (tick === scene.lastTick) {
    for (const ring of scene.rings) stamp(scene.marks.ring, cellAt(ring), big * 1.4);
    if (scene.crash) stamp(scene.marks.crash, cellAt(scene.crash), big);
  }
  const [, held] = scene.holdings.findLast(([since]) => since <= tick);
  byId("time").value = tick;
  byId("tick").textContent = `tick ${tick} of ${scene.lastTick}`;
  byId("keys").textContent = `Keys held: ${held.join(", ") || "none"}`;
}

function pause() {
  cancelAnimationFrame(playing);
  playing = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (playing !== null) return pause();
  const first = tick === scene.lastTick ? 0 : tick;
  const began = performance.now();
  const ticksPerSecond = Math.max(5, scene.lastTick / 15);
  const advance = () => {
    const due = first + Math.floor(((performance.now() - began) / 1000) * ticksPerSecond);
    if (due !== tick) show(due);
    if (due >= scene.lastTick) pause();
    else playing = requestAnimationFrame(advance);
  };
  byId("play").textContent = "Pause";
  advance();
}

function jump(to) {
  pause();
  show(to);
}

function describe(event) {
  const [column, row] = [event.offsetX, event.offsetY].map((at) => Math.floor((at - MARGIN) / cellSize));
  if (row < 0 || column < 0 || row >= height || column >= width) return;
  const cell = cellAt([row, column]);
  const what = scene.things[codes[cell]]?.name ?? (codes[cell] ? "floor" : "wall");
  let deadline = "safe for good";
  if (scene.timeUp !== null && scene.timeUp < arrival[cell]) {
    deadline = `deadline at tick ${scene.timeUp} (time limit)`;
  } else if (arrival[cell] !== scene.never) {
    deadline = `deadline at tick ${arrival[cell]} (${scene.causes[cause[cell]]})`;
  }
  byId("hover").textContent = `(${row}, ${column}) ${what}${codes[cell] ? `: ${deadline}` : ""}`;
}

const actions = {
  " ": playOrPause,
  ArrowLeft: () => jump(tick - 1),
  ArrowRight: () => jump(tick + 1),
  Home: () => jump(0),
  End: () => jump(scene.lastTick),
};
addEventListener("keydown", (event) => {
  if (!(event.key in actions) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[event.key]();
});
// Otherwise a space would also press the button that has the focus.
addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
addEventListener("resize", fit);
byId("play").onclick = playOrPause;
byId("back").onclick = actions.ArrowLeft;
byId("forward").onclick = actions.ArrowRight;
byId("time").max = scene.lastTick;
byId("time").oninput = (event) => jump(Number(event.target.value));
canvas.onpointermove = describe;
for (const thing of Object.values(scene.things)) thing.pixel = pixelOf(thing.colour);
fit();
document.body.dataset.ready = "true";
