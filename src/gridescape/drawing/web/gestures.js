// Turns a mouse, a pen or fingers on the board into pointing, tapping, panning and zooming.

const SLIP = 6; // pixels that a tap may move

function watchGestures(canvas, { point, tap, pan, zoom }) {
  const pressed = new Map();
  let travel = 0;
  const placeOf = (event) => {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

  canvas.onmousedown = (event) => event.preventDefault(); // with the focus, the arrows would not step
  canvas.onpointerdown = (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeOf(event));
    travel = pressed.size > 1 ? Infinity : 0;
  };
  canvas.onpointermove = (event) => {
    const [from, to] = [pressed.get(event.pointerId), placeOf(event)];
    if (!from) return point(to);
    const other = [...pressed.values()].find((place) => place !== from);
    pressed.set(event.pointerId, to);
    travel += distance(from, to);
    if (other) zoom(distance(other, to) / (distance(other, from) || 1), other);
    else if (travel > SLIP) pan(to[0] - from[0], to[1] - from[1]);
  };
  canvas.onpointerup = (event) => pressed.delete(event.pointerId) && travel <= SLIP && tap(placeOf(event));
  canvas.onpointercancel = (event) => pressed.delete(event.pointerId);
  canvas.onpointerleave = () => point(null);
  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    zoom(2 ** (-pixels / (event.ctrlKey ? 100 : 300)), placeOf(event));
  };
}
