// Calls a JavaScript solution. Arguments: the function's name, "imports" or "bare", and the file.
const fs = require("fs");
const vm = require("vm");

const [name, imports, path] = process.argv.slice(2);

function refuse(reason) {
  fs.writeSync(2, `\ngridescape refuses: ${reason}\n`);
  process.exit(1);
}

class Queue {
  #items;
  #first = 0;
  constructor(items = []) { this.#items = [...items]; }
  static fromArray(items) { return new Queue(items); }
  enqueue(item) { this.#items.push(item); return this; }
  dequeue() { return this.isEmpty() ? null : this.#items[this.#first++]; }
  push(item) { return this.enqueue(item); }
  pop() { return this.dequeue(); }
  front() { return this.isEmpty() ? null : this.#items[this.#first]; }
  back() { return this.isEmpty() ? null : this.#items.at(-1); }
  size() { return this.#items.length - this.#first; }
  isEmpty() { return this.size() === 0; }
  toArray() { return this.#items.slice(this.#first); }
  clone() { return new Queue(this.toArray()); }
  clear() { this.#first = this.#items.length; }
}

// LeetCode's other libraries differ from version to version, so a stand-in could accuse falsely.
const ABSENT = /^(_|Deque|(Min|Max)?(PriorityQueue|Heap)) is not defined/;
if (imports === "imports") globalThis.Queue = Queue;

try {
  const text = `${fs.readFileSync(path, "utf8")}\n;return typeof ${name} === "function" && ${name};`;
  const load = vm.compileFunction(text, ["require", "module", "exports"], { filename: path });
  const own = { exports: {} };
  const solution = load(require, own, own.exports);
  if (!solution) refuse(`${name} is not a function at the top of the file`);
  const result = solution(...JSON.parse(fs.readFileSync("arguments.json", "utf8")));
  fs.writeFileSync("answer", [result].flat(2).map(String).join(" ") + "\n");
} catch (error) {
  const absent = imports === "imports" && ABSENT.exec(error?.message);
  if (absent) refuse(`it uses LeetCode's ${absent[1]}, which is not here. Define it in the file`);
  if (error?.code === "MODULE_NOT_FOUND") refuse(error.message.split("\n")[0]);
  throw error;
}
