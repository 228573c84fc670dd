// Paints the cells in view, a pixel for each, with every hazard over all that it has taken.

const pixelOf = ([red, green, blue]) => red | (green << 8) | (blue << 16);

// `share` is out of 256.
function mixed(under, over, share) {
  const redAndBlue = ((under & 0xff00ff) * (256 - share) + (over & 0xff00ff) * share) >>> 8;
  const green = ((under & 0xff00) * (256 - share) + (over & 0xff00) * share) >>> 8;
  return (redAndBlue & 0xff00ff) | (green & 0xff00);
}

class Ground {
  constructor(scene, camera) {
    Object.assign(this, { scene, camera, raster: document.createElement("canvas") });
    const { palette, costly, costCover } = scene.style;
    const [shades, costColour] = [palette.map(pixelOf), pixelOf(costly)];
    this.floors = new Int32Array(scene.codes.length).map((_, cell) =>
      mixed(shades[scene.shades[cell]], costColour, costCover[scene.extraCosts[cell] + 1]),
    );
    this.dots = new Int32Array(256).fill(-1);
    for (const [code, thing] of Object.entries(scene.things)) {
      if (thing.kind !== "one-way") this.dots[code] = pixelOf(thing.colour);
    }
  }

  // Whether each square of `stride` cells a side has a wall, which its one sampled cell may miss.
  wallsBy(stride) {
    if (this.walls?.stride !== stride) {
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
  paint(pen, step, visits) {
    const { scene, camera, floors, dots, raster } = this;
    const { style, isWall, codes, width } = scene;
    const { top, left, bottom, right } = camera.visible();
    const stride = Math.max(1, Math.floor(1 / camera.cell)) | 1; // odd, or a maze would be all wall
    const [across, down] = [Math.ceil((right - left) / stride), Math.ceil((bottom - top) / stride)];
    if (this.image?.width !== across || this.image.height !== down) {
      this.image = new ImageData(across, down);
      Object.assign(raster, { width: across, height: down });
    }
    const pixels = new Int32Array(this.image.data.buffer);
    const wall = pixelOf(camera.cell < 3 ? style.thinWall : style.palette[1]);
    const [route, tick] = [pixelOf(style.route), scene.ticks[step]];
    const cover = Math.round(256 * (camera.cell < style.roomy ? 0.6 : style.hazardCover));
    const showsDots = camera.cell < style.smallestInCell;
    for (let row = top, first = 0; row < bottom; row += stride, first += across) {
      const [start, end] = [row * width + left, first + across];
      const hasWall = stride > 1 && this.wallsBy(stride)[Math.floor(row / stride)].subarray(Math.floor(left / stride));
      for (let at = first, cell = start; at < end; at++, cell += stride) {
        let colour = isWall[cell] ? wall : floors[cell];
        if (hasWall && hasWall[at - first]) colour = mixed(colour, wall, 170);
        if (visits && visits[cell] >= 0) colour = mixed(colour, route, visits[cell] <= step ? 170 : 40);
        if (showsDots && dots[codes[cell]] >= 0 && !scene.isUsed(cell, step)) colour = dots[codes[cell]];
        pixels[at] = colour | 0xff000000;
      }
      for (const { arrival, colour } of scene.spreads) {
        const tint = pixelOf(colour);
        for (let at = first, cell = start; at < end; at++, cell += stride) {
          if (arrival[cell] <= tick) pixels[at] = mixed(pixels[at], tint, cover) | 0xff000000;
        }
      }
    }
    raster.getContext("2d").putImageData(this.image, 0, 0);
    const size = camera.cell;
    pen.imageSmoothingEnabled = size < 3;
    pen.drawImage(raster, camera.x + left * size, camera.y + top * size, (right - left) * size, (bottom - top) * size);
    pen.imageSmoothingEnabled = true;
  }

  paintTexture(pen, { arrival }, tile, tick) {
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
    const pattern = pen.createPattern(tile, "repeat");
    pattern.setTransform(new DOMMatrix().translate(x, y).scale(size / tile.width));
    pen.fillStyle = pattern;
    pen.fill();
  }
}
