// Reads what columns.py wrote.

/** @param {string} text */
export async function unpack(text) {
  const letters = atob(text);
  const packed = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const data = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  /** @param {number} length */
  const take = (length) => {
    at += length;
    return bytes.subarray(at - length, at);
  };
  for (const { name, guess, length, planes } of data.columns) {
    const isKnown = guess === "field" ? take(length) : null;
    const values = signedNumbers(take(length * planes), length, guess === "zero" && planes < 2);
    if (guess === "series") for (let index = 1; index < length; index++) values[index] += values[index - 1];
    if (isKnown) addGuesses(values, isKnown, data.width, data.never);
    data[name] = values;
  }
  return data;
}

/** @param {Uint8Array} planes @param {number} length @param {boolean} areSmall */
function signedNumbers(planes, length, areSmall) {
  const values = areSmall ? new Int8Array(length) : new Int32Array(length);
  for (let index = 0; index < length && planes.length; index++) {
    let bits = 0;
    for (let at = index, shift = 0; at < planes.length; at += length, shift += 8) bits |= planes[at] << shift;
    values[index] = (bits >>> 1) ^ -(bits & 1);
  }
  return values;
}

/** @param {Int8Array | Int32Array} values @param {Uint8Array} isKnown @param {number} width @param {number} never */
function addGuesses(values, isKnown, width, never) {
  for (let cell = 0; cell < values.length; cell++) {
    if (!isKnown[cell]) values[cell] = never;
    else if (cell % width && isKnown[cell - 1]) values[cell] += values[cell - 1];
    else if (cell >= width && isKnown[cell - width]) values[cell] += values[cell - width];
  }
}
