// One closed-loop driver for every server: a move is done when all of its table's sockets have it.
// node driver.mjs PROTOCOL PORT
//
// Each line of input is [command, arguments] as JSON, and is answered by a line of JSON. Between
// commands ../compare.py reads the server's processor time and memory. It stops when input ends.
import { createInterface } from "node:readline";
import { connectTo, protocols, SEATS } from "./protocols.mjs";

const SEATING_AT_ONCE = 10;
const STALL_MS = 60_000;

const protocol = protocols[process.argv[2]](connectTo(Number(process.argv[3])));
const tables = [];
let bytes = 0;
let updates = 0;
let joins = 0;

class Table {
  moves = 0;
  #members = [];
  #waiting = 0;
  #done;

  async seat(spectators) {
    this.handle = await protocol.create();
    for (let seat = 0; seat < SEATS + spectators; seat++) {
      this.#members.push(await protocol.join(this.handle, seat < SEATS ? seat : null, this.#heard));
      joins++;
    }
  }

  move() {
    return new Promise((done) => {
      this.#waiting = this.#members.length;
      this.#done = done;
      this.#members[this.moves % SEATS].march(this.moves++);
    });
  }

  #heard = (size) => {
    // Colyseus may flush a room's opening state as a patch, before any move.
    if (this.moves === 0) return;
    if (this.#waiting === 0) throw new Error("More updates came than moves were made.");
    bytes += size;
    updates++;
    if (--this.#waiting === 0) this.#done();
  };
}

const commands = {
  async seat({ count, spectators = 0 }) {
    const wanted = tables.length + count;
    const seatTables = async () => {
      while (tables.length < wanted) {
        tables.push(new Table());
        await tables.at(-1).seat(spectators);
      }
    };
    await Promise.all(Array.from({ length: SEATING_AT_ONCE }, seatTables));
    return {};
  },

  /** Every table plays as fast as it can, for so many moves or so many seconds. */
  async play({ moves = Infinity, seconds = Infinity }) {
    const latencies = [];
    const end = performance.now() + 1000 * seconds;
    const play = async (table) => {
      for (let made = 0, now = performance.now(); made < moves && now < end; made++) {
        const began = now;
        await table.move();
        now = performance.now();
        latencies.push(now - began);
      }
    };
    const before = { bytes, updates };
    await Promise.all(tables.map(play));
    return { latencies, bytes: bytes - before.bytes, updates: updates - before.updates };
  },

  /** Times how long a newcomer to the first table waits for its whole state. */
  async visit({ times }) {
    const latencies = [];
    while (latencies.length < times) {
      const began = performance.now();
      const { socket } = await protocol.join(tables[0].handle, null, () => {});
      latencies.push(performance.now() - began);
      socket.removeAllListeners("close").close();
      joins++;
    }
    return { latencies };
  },
};

let lastSeen = "";
setInterval(() => {
  const seen = `${joins} ${updates}`;
  if (seen === lastSeen) throw new Error("The server has stopped answering.");
  lastSeen = seen;
}, STALL_MS);

for await (const line of createInterface({ input: process.stdin })) {
  const [name, options] = JSON.parse(line);
  const began = performance.now();
  const before = process.cpuUsage();
  const answer = await commands[name](options);
  const { user, system } = process.cpuUsage(before);
  const seconds = (performance.now() - began) / 1000;
  console.log(JSON.stringify({ ...answer, seconds, cpu_seconds: (user + system) / 1e6 }));
}
process.exit(0);
