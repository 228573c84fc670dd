// Paints the cells in view, a pixel for each, with every hazard over all that it has taken.

import { penOf } from "./helpers.js";

/** @import { Camera } from "./camera.js" */
/** @import { Pen } from "./helpers.js" */
/** @import { Colour, Scene } from "./scene.js" */

/** @param {Colour} colour */
const pixelOf = ([red, green, blue]) => red | (green << 8) | (blue << 16);

/** `share` is out of 256. @param {number} under @param {number} over @param {number} share */
function mixed(under, over, share) {
  const redAndBlue = ((under & 0xff00ff) * (256 - share) + (over & 0xff00ff) * share) >>> 8;
  const green = ((under & 0xff00) * (256 - share) + (over & 0xff00) * share) >>> 8;
  return (redAndBlue & 0xff00ff) | (green & 0xff00);
}

export class Ground {
  raster = document.createElement("canvas");
  image = new ImageData(1, 1);
  walls = { stride: 0, rows: [new Uint8Array()] };

  /** @param {Scene} scene @param {Camera} camera */
  constructor(scene, camera) {
    this.scene = scene;
    this.camera = camera;
    const { palette, costly, costCover } = scene.style;
    const [shades, costColour] = [palette.map(pixelOf), pixelOf(costly)];
    this.floors = new Int32Array(scene.codes.length).map((_, cell) =>
      mixed(shades[scene.shades[cell]], costColour, costCover[scene.extraCosts[cell] + 1]),
    );
    this.dots = Int32Array.from(scene.looks, ({ dot, isFaded }) => (dot && !isFaded ? pixelOf(dot) : -1));
  }

  // Whether each square of `stride` cells a side has a wall, which its one sampled cell may miss.
  /** @param {number} stride */
  wallsBy(stride) {
    if (this.walls.stride !== stride) {
      const { isWall, width, height } = this.scene;
      const rows = Array.from({ length: Math.ceil(height / stride) }, () => new Uint8Array(Math.ceil(width / stride)));
      for (let row = 0, cell = 0; row < height; row++) {
        const squares = rows[Math.floor(row / stride)];
        for (let column = 0; column < width; column++) squares[Math.floor(column / stride)] |= isWall[cell++];
      }
      this.walls = { stride, rows };
    }
    return this.walls.rows;
  }

  // `visits` is given for a route too dense for a line. It then lies under the hazards.
  /** @param {Pen} pen @param {number} step @param {Int32Array | null} visits */
  paint(pen, step, visits) {
    const { scene, camera, floors, dots, raster } = this;
    const { style, isWall, width } = scene;
    const looks = scene.looksAt(step);
    const { top, left, bottom, right } = camera.visible();
    const stride = Math.max(1, Math.floor(1 / camera.cell)) | 1; // odd, or a maze would be all wall
    const [across, down] = [Math.ceil((right - left) / stride), Math.ceil((bottom - top) / stride)];
    if (raster.width !== across || this.image.width !== across || this.image.height !== down) {
      this.image = new ImageData(across, down);
      Object.assign(raster, { width: across, height: down });
    }
    const pixels = new Int32Array(this.image.data.buffer);
    const wall = pixelOf(camera.cell < 3 ? style.thinWall : style.palette[1]);
    const [route, tick] = [pixelOf(style.route), scene.ticks[step]];
    const cover = Math.round(256 * (camera.cell < style.roomy ? 0.6 : style.hazardCover));
    const walls = stride > 1 ? this.wallsBy(stride) : null;
    const showsDots = camera.cell < style.smallestInCell;
    for (let row = top, first = 0; row < bottom; row += stride, first += across) {
      const [start, end] = [row * width + left, first + across];
      const hasWall = walls?.[Math.floor(row / stride)].subarray(Math.floor(left / stride));
      for (let at = first, cell = start; at < end; at++, cell += stride) {
        let colour = isWall[cell] ? wall : floors[cell];
        if (hasWall?.[at - first]) colour = mixed(colour, wall, 170);
        const dot = showsDots ? dots[looks[cell]] : -1;
        if (dot >= 0) colour = dot;
        if (visits && visits[cell] >= 0 && (dot < 0 || scene.looks[looks[cell]].isFlat)) {
          colour = mixed(colour, route, visits[cell] <= step ? 170 : 40);
        }
        pixels[at] = colour | 0xff000000;
      }
      for (const { arrival, colour } of scene.spreads) {
        const tint = pixelOf(colour);
        for (let at = first, cell = start; at < end; at++, cell += stride) {
          if (arrival[cell] <= tick) pixels[at] = mixed(pixels[at], tint, cover) | 0xff000000;
        }
      }
    }
    penOf(raster).putImageData(this.image, 0, 0);
    const size = camera.cell;
    pen.imageSmoothingEnabled = size < 3;
    pen.drawImage(raster, camera.x + left * size, camera.y + top * size, (right - left) * size, (bottom - top) * size);
    pen.imageSmoothingEnabled = true;
  }

  /** @param {Pen} pen @param {ArrayLike<number>} arrival @param {HTMLCanvasElement} tile @param {number} tick */
  paintTexture(pen, arrival, tile, tick) {
    const { x, y, cell: size } = this.camera;
    const { top, left, bottom, right } = this.camera.visible();
    pen.beginPath();
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const first = column;
        while (column < right && arrival[row * this.scene.width + column] <= tick) column++;
        if (column > first) pen.rect(x + first * size, y + row * size, (column - first) * size, size);
      }
    }
    const pattern = /** @type {CanvasPattern} */ (pen.createPattern(tile, "repeat"));
    pattern.setTransform(new DOMMatrix().translate(x, y).scale(size / tile.width));
    pen.fillStyle = pattern;
    pen.fill();
  }
}
