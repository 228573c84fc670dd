// Loaded before a JavaScript solution, so that the ways of reading input on a judge work anywhere.
const fs = require("fs");

const readFileSync = fs.readFileSync;
fs.readFileSync = (path, ...rest) =>
  readFileSync(/^\.?\/?dev\/stdin$/.test(path) ? 0 : path, ...rest);

// Many choose between standard input and a file of their own by asking for the platform.
Object.defineProperty(process, "platform", { value: "linux" });
