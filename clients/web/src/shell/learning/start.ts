import { known } from "../../kit/context";
import { text } from "../../kit/text";
import type { Connection } from "../../protocol/connection";
import { createTable } from "../../protocol/http";
import { ROOT } from "../../protocol/root";
import { Server } from "../../protocol/server";
import type { Course } from "../../kit/learning/lessons";
import type { Values } from "../../protocol/types";
import { loadCourse } from "../gameModules";
import { seatsAt, sitDown, usualSeat } from "../people/seats";
import { progressAt } from "./progress";

/** Long enough to follow each of a bot's moves. */
const BOT_SECONDS = 0.8;
const PATIENCE_MS = 15_000;

/** Makes a table for a guided game, seats this browser and the bots, and deals. Gives its code. */
export async function startGuidedGame(game: string): Promise<string> {
  const course = known(await loadCourse(game));
  const options = { ...course.options, bot_level: "easy", bot_seconds: BOT_SECONDS, hints: true };
  const { code } = await createTable({ game, options });
  const { name = text.home.learner, colour = "red" } = usualSeat() ?? {};
  await sitDown({ code, game, name, colour });
  progressAt(code).write({ read: [] });

  const token = seatsAt(code)[0]?.token;
  const connection = new Server(location.origin + ROOT).connect(code, { token });
  const tooLate = new Promise((_, fail) => setTimeout(fail, PATIENCE_MS, new Error("No answer")));
  try {
    await Promise.race([arrange(connection, course), tooLate]);
  } finally {
    connection.close();
  }
  return code;
}

/** A step that is refused leaves the learner in the lobby, where the host can do it by hand. */
async function arrange(connection: Connection, { seats }: Course): Promise<void> {
  const send = (control: string, values?: Values) =>
    connection.act({ ...values, type: `table.${control}` });
  const playerAt = (place: number) => connection.view.peek()?.table.seats.at(place)?.player;
  await connection.until();
  for (const level of seats.filter((seat) => seat !== "learner")) {
    if (!(await send("add_bot"))) return;
    if (level !== "easy") await send("set_bot_level", { player: playerAt(-1), level });
  }
  const to = seats.indexOf("learner");
  if (to === 0 || (await send("move_seat", { player: playerAt(0), to }))) await send("start");
}
