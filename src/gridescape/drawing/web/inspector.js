// Puts a cell, or a step of the run, into words.

const MOST_VISITS_LISTED = 5;
const MOST_KEYS_NAMED = 4;

function cellWords(scene, cell) {
  const position = (at) => `(${scene.rowOf(at)}, ${scene.columnOf(at)})`;
  const tick = (number) => grouped(number) + (number === scene.lastTick ? " or later" : "");
  const thing = scene.things[scene.codes[cell]];
  const role = [thing?.words ?? (scene.isWall[cell] ? "wall" : "floor")];
  if (cell === scene.ends[0]) role.push("start");
  if (thing?.ends) role.push(`leads to ${position(thing.ends.find((end) => end !== cell))}`);
  if (scene.isWall[cell] && scene.usedAfter[cell]) role.push(`broken at tick ${tick(scene.ticks[scene.usedAfter[cell] - 1])}`);
  if (!scene.isWall[cell]) role.push(`cost ${scene.extraCosts[cell] + 1}`);

  const threats = scene.spreads.map(({ name, arrival, allowsTie }) => {
    if (arrival[cell] === scene.never) return `${name}: never`;
    return `${name}: tick ${tick(arrival[cell])}${allowsTie && thing?.kind === "exit" ? ", with a tie allowed" : ""}`;
  });
  if (scene.timeLimit !== null) threats.push(`time limit: tick ${tick(scene.timeLimit)}`);

  const visits = [];
  for (let step = 0; step <= scene.made; step++) {
    if (scene.ends[step] === cell || scene.enters(step) === cell) visits.push(scene.ticks[step]);
  }
  const listed = visits.slice(0, MOST_VISITS_LISTED).map(tick).join("; ");
  const rest = visits.length > MOST_VISITS_LISTED ? ` and ${grouped(visits.length - MOST_VISITS_LISTED)} more` : "";
  const player = visits.length ? `tick${visits.length > 1 ? "s" : ""} ${listed}${rest}` : "never";
  const lost = cell === scene.crash ? " (the run is lost here)" : "";
  return [`${position(cell)} ${role.join(", ")}`, ...threats, `player: ${player}${lost}`].join("\n");
}

function timeWords(scene, step) {
  const time = `tick ${grouped(scene.ticks[step])} of ${grouped(scene.ticks[scene.last])}`;
  const count = `move ${grouped(step)} of ${grouped(scene.last)}`;
  if (step > scene.made) return `move ${grouped(step)} fails, tick ${grouped(scene.ticks[step])}`;
  return scene.takesATickAMove ? time : `${count}, ${time}`;
}

// What the player holds, as elements. Among many keys, the glyphs alone name them.
function holdings(scene, step) {
  const stocks = scene.stocks.map((stock) => ({ ...stock, count: stock.counts[countUpTo(stock.steps, step) - 1] }));
  const keys = stocks.filter(({ kind }) => kind === "key");
  const part = (...content) => {
    const span = document.createElement("span");
    span.append(...content);
    return [span, " "];
  };
  const left = stocks
    .filter(({ kind }) => kind !== "key")
    .flatMap(({ kind, count }) => part(`${grouped(count)} ${kind}${count === 1 ? "" : "s"} left`));
  const held = keys
    .filter(({ count }) => count)
    .flatMap(({ name, glyph, count }) => {
      const [words, times] = [`key ${name}`, count > 1 ? ` ×${grouped(count)}` : ""];
      if (glyph === null) return part(words + times);
      const image = Object.assign(new Image(), { src: glyphs[glyph].src, alt: "" });
      if (keys.length <= MOST_KEYS_NAMED) return part(image, words + times);
      return [Object.assign(image, { alt: words, title: words }), times];
    });
  return [...left, ...(keys.length && !held.length ? ["no keys"] : held)];
}
