// Puts a cell, or a step of the run, into words.

import { countUpTo, element, grouped } from "./helpers.js";

/** @import { Scene } from "./scene.js" */

const MOST_LISTED = 5;
const MOST_KEYS_NAMED = 4;

/** @param {Scene} scene @param {number} cell */
export function positionWords(scene, cell) {
  return `(${scene.rowOf(cell)}, ${scene.columnOf(cell)})`;
}

/** @param {string[]} items */
function firstFew(items) {
  const rest = items.length - MOST_LISTED;
  return items.slice(0, MOST_LISTED).join("; ") + (rest > 0 ? ` and ${grouped(rest)} more` : "");
}

// The next cell whose role has this name or, if none has, holds these words.
/** @param {Scene} scene @param {string} query @param {number} after */
export function nextNamed(scene, query, after) {
  const { codes, looks } = scene;
  const sought = query.trim().toLowerCase();
  if (sought === "start") return scene.ends[0];
  const names = looks.map(({ words }) => words.toLowerCase());
  const fits = names.map((name) => (names.includes(sought) ? name === sought : name.includes(sought)));
  for (let cell = after + 1; cell <= after + codes.length; cell++) {
    if (fits[codes[cell % codes.length]]) return cell % codes.length;
  }
  return null;
}

/** @param {Scene} scene @param {number} cell */
export function cellWords(scene, cell) {
  /** @param {number} number */
  const tick = (number) => grouped(number) + (number === scene.lastTick ? " or later" : "");
  const look = scene.looks[scene.codes[cell]];
  const role = [look.words];
  if (cell === scene.ends[0]) role.push("start");
  const end = look.ends?.find((other) => other !== cell);
  if (end !== undefined) role.push(`leads to ${positionWords(scene, end)}`);
  const states = look.state ? [`${look.state} at first`] : [];
  for (let at = scene.changeCells.indexOf(cell); at >= 0; at = scene.changeCells.indexOf(cell, at + 1)) {
    const { state } = scene.looks[scene.changeLooks[at]];
    if (state) states.push(`${state} at tick ${tick(scene.ticks[scene.changeSteps[at]])}`);
  }
  if (states.length) role.push(firstFew(states));
  if (!scene.isWall[cell]) role.push(`cost ${scene.extraCosts[cell] + 1}`);

  const threats = scene.spreads.map(({ name, arrival, allowsTie }) => {
    if (arrival[cell] === scene.never) return `${name}: never`;
    return `${name}: tick ${tick(arrival[cell])}${allowsTie && look.words === "exit" ? ", with a tie allowed" : ""}`;
  });
  if (scene.timeLimit !== null) threats.push(`time limit: tick ${tick(scene.timeLimit)}`);

  const visits = [];
  for (let step = 0; step <= scene.made; step++) {
    if (scene.playerAt(step) === cell || scene.enters(step) === cell) visits.push(tick(scene.ticks[step]));
  }
  const player = visits.length ? `tick${visits.length > 1 ? "s" : ""} ${firstFew(visits)}` : "never";
  const lost = cell === scene.crash ? " (the run is lost here)" : "";
  return [`${positionWords(scene, cell)} ${role.join(", ")}`, ...threats, `player: ${player}${lost}`].join("\n");
}

/** @param {Scene} scene @param {number} step */
export function timeWords(scene, step) {
  const time = `tick ${grouped(scene.ticks[step])} of ${grouped(scene.ticks[scene.last])}`;
  const count = `move ${grouped(scene.moveOf(step))} of ${grouped(scene.moveOf(scene.last))}`;
  if (step > scene.made) return `move ${grouped(scene.moveOf(step))} fails, tick ${grouped(scene.ticks[step])}`;
  return scene.takesATickAMove ? time : `${count}, ${time}`;
}

// What the player holds, as elements. Among many keys, the glyphs alone name them.
/** @param {Scene} scene @param {number} step */
export function holdings(scene, step) {
  const stocks = scene.stocks.map((stock) => ({ ...stock, count: stock.counts[countUpTo(stock.steps, step) - 1] }));
  const keys = stocks.filter(({ kind }) => kind === "key");
  /** @param {(Node | string)[]} content */
  const item = (...content) => [element("span", "", ...content), " "];
  const left = stocks
    .filter(({ kind }) => kind !== "key")
    .flatMap(({ kind, count }) => item(`${grouped(count)} ${kind}${count === 1 ? "" : "s"} left`));
  const held = keys
    .filter(({ count }) => count)
    .flatMap(({ name, glyph, count }) => {
      const [words, times] = [`key ${name}`, count > 1 ? ` ×${grouped(count)}` : ""];
      if (glyph === null) return item(words + times);
      const image = Object.assign(new Image(), { src: scene.glyphs[glyph].src, alt: "" });
      if (keys.length <= MOST_KEYS_NAMED) return item(image, words + times);
      return [Object.assign(image, { alt: words, title: words }), times];
    });
  return [...left, ...(keys.length && !held.length ? ["no keys"] : held)];
}
