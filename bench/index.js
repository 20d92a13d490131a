// npm run bench [-- rolls | rules | pools | games | odds | anydice | size]
import { cpus } from "node:os";

const PARTS = ["rolls", "rules", "pools", "games", "odds", "anydice", "size"];
const asked = process.argv.slice(2);
const unknown = asked.find((part) => !PARTS.includes(part));
if (unknown) {
  console.error(`The parts are ${PARTS.join(", ")}, not ${unknown}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}`);
for (const part of asked.length ? asked : PARTS) await import(`./${part}.js`);
