// Reads what packing.py wrote. No script applies a rule of the game: they show what they are given.
// A cell is one number, counted row by row.

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const grouped = (number) => number.toLocaleString("en");

const glyphs = await Promise.all(
  JSON.parse(byId("glyphs").textContent).map(
    (src) => new Promise((done) => Object.assign(new Image(), { onload: (event) => done(event.target), src })),
  ),
);

async function unpack(text) {
  const letters = atob(text);
  const packed = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const scene = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  const take = (length) => bytes.subarray(at, (at += length));
  [scene.height, scene.width] = scene.shape;
  for (const { name, guess, length, planes } of scene.columns) {
    const isKnown = guess === "field" ? take(length) : null;
    const values = signedNumbers(take(length * planes), length, guess === "zero" && planes < 2);
    if (guess === "series") for (let index = 1; index < length; index++) values[index] += values[index - 1];
    if (guess === "field") addGuesses(values, isKnown, scene);
    scene[name] = values;
  }
  scene.spreads.forEach((spread, number) => (spread.arrival = scene[`arrival${number}`]));
  return Object.assign(scene, {
    rowOf: (cell) => Math.floor(cell / scene.width),
    columnOf: (cell) => cell % scene.width,
    enters: (step) => scene.ends[step] + scene.detours[step],
    playerAt: (step) => scene.ends[Math.min(step, scene.made)],
    isUsed: (cell, step) => scene.usedAfter[cell] > 0 && scene.usedAfter[cell] <= step + 1,
  });
}

function signedNumbers(planes, length, areSmall) {
  const values = areSmall ? new Int8Array(length) : new Int32Array(length);
  for (let index = 0; index < length && planes.length; index++) {
    let bits = 0;
    for (let at = index, shift = 0; at < planes.length; at += length, shift += 8) bits |= planes[at] << shift;
    values[index] = (bits >>> 1) ^ -(bits & 1);
  }
  return values;
}

function addGuesses(values, isKnown, { width, never }) {
  for (let cell = 0; cell < values.length; cell++) {
    if (!isKnown[cell]) values[cell] = never;
    else if (cell % width && isKnown[cell - 1]) values[cell] += values[cell - 1];
    else if (cell >= width && isKnown[cell - width]) values[cell] += values[cell - width];
  }
}

// How many of the sorted steps are not after this one.
function countUpTo(steps, step) {
  let [low, high] = [0, steps.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (steps[middle] <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}
