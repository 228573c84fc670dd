// Which part of the map is in view. All lengths are in CSS pixels.

import { clamp } from "./helpers.js";

/** @import { Point } from "./helpers.js" */
/** @import { Scene } from "./scene.js" */

const LARGEST_CELL = 96;
const LARGEST_FITTED_CELL = 72;
const READABLE_CELL = 28;

export class Camera {
  cell = 0; // its size
  fitted = 0; // that at which the whole map is in view
  x = 0; // of the map's corner
  y = 0;
  frame = { left: 0, top: 0, right: 0, bottom: 0 };

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
  }

  // The frame leaves room for the row and column numbers, and for glyphs that stick out.
  /** @param {number} width @param {number} height */
  resize(width, height) {
    const wasZoomed = this.isZoomed;
    const left = 12 + 7 * String(this.scene.height).length;
    this.frame = { left, top: 22, right: Math.max(width - 10, left + 1), bottom: Math.max(height - 10, 23) };
    const { top, right, bottom } = this.frame;
    const room = Math.min((right - left) / this.scene.width, (bottom - top) / this.scene.height);
    this.fitted = Math.min(room >= 8 ? Math.floor(room) : room, LARGEST_FITTED_CELL);
    this.cell = wasZoomed ? Math.max(this.cell, this.fitted) : this.fitted;
    this.pan(0, 0);
  }

  get isZoomed() {
    return this.cell > this.fitted;
  }

  /** @returns {Point} */
  get middle() {
    const { left, top, right, bottom } = this.frame;
    return [(left + right) / 2, (top + bottom) / 2];
  }

  // The map always covers the place that it has when fitted, so zooming in never has to shift it.
  /** @param {number} across @param {number} down */
  pan(across, down) {
    /** @type {(at: number, cells: number, middle: number) => number} */
    const held = (at, cells, middle) => {
      const corner = Math.round(middle - (cells * this.fitted) / 2);
      return clamp(at, corner - cells * (this.cell - this.fitted), corner);
    };
    this.x = held(this.x + across, this.scene.width, this.middle[0]);
    this.y = held(this.y + down, this.scene.height, this.middle[1]);
  }

  /** @param {number} factor @param {Point} place */
  zoom(factor, [x, y] = this.middle) {
    const cell = clamp(this.cell * factor, this.fitted, LARGEST_CELL);
    const growth = cell / this.cell - 1;
    this.cell = cell;
    this.pan((this.x - x) * growth, (this.y - y) * growth);
  }

  /** @param {number} cell */
  centreOn(cell) {
    const [[x, y], [middleX, middleY]] = [this.pointOf(cell), this.middle];
    this.pan(middleX - x, middleY - y);
  }

  /** @param {number} cell */
  closeIn(cell) {
    this.zoom(Math.max(1, READABLE_CELL / this.cell));
    this.centreOn(cell);
  }

  /** Moves no further than it takes to have the cell well inside the frame. @param {number} cell */
  reveal(cell) {
    const [x, y] = this.pointOf(cell);
    const { left, top, right, bottom } = this.frame;
    const room = Math.min(right - left, bottom - top) * 0.3;
    this.pan(clamp(x, left + room, right - room) - x, clamp(y, top + room, bottom - room) - y);
  }

  /** @param {number} cell @returns {Point} */
  pointOf(cell) {
    const { scene } = this;
    return [this.x + (scene.columnOf(cell) + 0.5) * this.cell, this.y + (scene.rowOf(cell) + 0.5) * this.cell];
  }

  /** @param {Point} place */
  cellAt([x, y]) {
    const [row, column] = [Math.floor((y - this.y) / this.cell), Math.floor((x - this.x) / this.cell)];
    const { top, bottom, left, right } = this.visible();
    return row >= top && row < bottom && column >= left && column < right ? row * this.scene.width + column : null;
  }

  // The rows and columns in view, each up to but without the last.
  visible() {
    const { frame, cell, scene } = this;
    return {
      top: Math.max(0, Math.floor((frame.top - this.y) / cell)),
      left: Math.max(0, Math.floor((frame.left - this.x) / cell)),
      bottom: Math.min(scene.height, Math.ceil((frame.bottom - this.y) / cell)),
      right: Math.min(scene.width, Math.ceil((frame.right - this.x) / cell)),
    };
  }
}
