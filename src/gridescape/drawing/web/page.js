// Starts a page of one scene.

new Viewer(await unpack(byId("scene").textContent));
document.body.dataset.ready = "true";
