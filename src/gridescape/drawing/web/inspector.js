// Puts a cell, or a step of the run, into words.

const MOST_VISITS_LISTED = 5;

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

// What the player holds, as elements.
function holdings(scene, step) {
  const parts = [];
  let hasKey = false;
  for (const { kind, name, steps, counts, glyph } of scene.stocks) {
    const count = counts[countUpTo(steps, step) - 1];
    const part = document.createElement("span");
    if (kind !== "key") part.append(`${grouped(count)} ${kind}${count === 1 ? "" : "s"} left`);
    else if (count) {
      if (glyph !== null) part.append(Object.assign(new Image(), { src: glyphs[glyph].src, alt: "" }));
      part.append(`key ${name}${count > 1 ? ` ×${grouped(count)}` : ""}`);
      hasKey = true;
    } else continue;
    parts.push(part, " ");
  }
  return hasKey || !scene.stocks.some(({ kind }) => kind === "key") ? parts : [...parts, "no keys"];
}
