import { nameOf, seatColour, seatShape } from "../../kit/Seat";
import type { Series } from "../../protocol/messages.generated";
import type { TableView } from "../../protocol/types";
import type { Course } from "../replay/course";
import { download } from "../storybook/standalone";
import { teamOf, type Story } from "./story";
import { text } from "./text";

const [WIDTH, HEIGHT, MARGIN] = [1200, 630, 60];
const CHART = { left: 560, top: 330, width: 580, height: 210 };
const DASHES = [[], [14, 8], [4, 8], [20, 8, 4, 8]];

interface Result {
  table: TableView;
  story: Story;
  course: Course | undefined;
  chances: Series[];
}

/** Offers the result as a picture: to the device's share sheet if it has one, or else as a file. */
export async function sharePicture(result: Result): Promise<void> {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = canvas.getContext("2d");
  if (pen) draw(pen, result);
  const picture = await new Promise<Blob | null>((done) => canvas.toBlob(done));
  if (!pen || !picture) throw new Error("nothing was drawn");
  // Not the table's code, with which anyone could open the game and read its chat.
  const files = [new File([picture], `${result.table.game}-result.png`, { type: "image/png" })];
  if ("canShare" in navigator && navigator.canShare({ files })) {
    try {
      await navigator.share({ files, title: result.story.verdict });
      return;
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  for (const file of files) download(file.name, file);
}

/** A canvas knows no custom properties, so the page works each one out. */
function computed(property: "color" | "font-family", value: string): string {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.setProperty(property, value);
  const found = getComputedStyle(probe).getPropertyValue(property);
  probe.remove();
  return found;
}

const ink = (token: string) => computed("color", `var(--${token})`);
const font = (style: string, family = "body") =>
  `${style} ${computed("font-family", `var(--${family}-font)`)}`;

function draw(pen: CanvasRenderingContext2D, { table, story, course, chances }: Result): void {
  const across = WIDTH - 2 * MARGIN;
  const write = (words: string, y: number, style: string, colour = "ink") => {
    [pen.font, pen.fillStyle] = [style, ink(colour)];
    pen.fillText(words, MARGIN, y, across);
  };
  pen.fillStyle = ink("page");
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.fillStyle = ink("accent");
  pen.fillRect(0, 0, WIDTH, 14);
  write(story.occasion, 80, font("500 30px"), "soft-ink");
  write(story.verdict, 160, font("700 72px", "display"));
  pen.font = font("500 32px");
  linesOf(pen, story.why, across).forEach((line, row) => write(line, 215 + 38 * row, pen.font));
  write(text.picture.credit, HEIGHT - 36, font("700 30px", "display"), "accent");
  drawSides(pen, story.scores.length > 0 ? story.scores : seatsInTeams(table));
  if (course && chances.length > 0) drawChances(pen, table, course, chances);
}

function seatsInTeams(table: TableView): { name: string; colour: string }[] {
  const ranked = table.standings?.teams.flatMap(({ seats }) => seats) ?? [];
  return (ranked.length > 0 ? ranked : [...table.seats.keys()]).map((seat) => {
    const [name, team] = [nameOf(table, seat), teamOf(table, seat)?.name];
    const colour = table.seats[seat]?.colour ?? "teal";
    return { name: team ? text.picture.member(name, team) : name, colour };
  });
}

/** At most two lines. */
function linesOf(pen: CanvasRenderingContext2D, words: string, width: number): string[] {
  const lines = [""];
  for (const word of words.split(" ")) {
    const line = lines.pop() ?? "";
    const longer = `${line} ${word}`.trim();
    lines.push(...(pen.measureText(longer).width > width && line ? [line, word] : [longer]));
  }
  return lines.length > 2 ? [lines[0] ?? "", `${lines[1]}…`] : lines;
}

function drawSides(
  pen: CanvasRenderingContext2D,
  sides: readonly { name: string; colour: string; total?: number }[],
): void {
  const step = Math.min(56, 260 / sides.length);
  const size = 0.7 * step;
  pen.font = font(`700 ${size}px`);
  sides.forEach(({ name, colour, total }, place) => {
    const top = 295 + step * place;
    const mark = new Path2D();
    const placed = new DOMMatrix().translate(MARGIN, top).scale(size / 24);
    mark.addPath(new Path2D(seatShape(colour)), placed);
    pen.fillStyle = computed("color", seatColour(colour));
    pen.fill(mark);
    pen.fillStyle = ink("ink");
    pen.fillText(name, MARGIN + size + 14, top + 0.8 * size, 280);
    pen.textAlign = "right";
    pen.fillText(String(total ?? ""), CHART.left - 60, top + 0.8 * size, 100);
    pen.textAlign = "left";
  });
}

function drawChances(
  pen: CanvasRenderingContext2D,
  table: TableView,
  { first, last }: Course,
  chances: Series[],
): void {
  const { left, top, width, height } = CHART;
  [pen.font, pen.fillStyle] = [font("500 26px"), ink("soft-ink")];
  const most = table.standings?.out_of;
  pen.fillText(most ? text.picture.expected : text.picture.chances, left, top - 16);
  pen.fillStyle = ink("line");
  for (const share of [0, 0.5, 1]) pen.fillRect(left, top + share * height - 1, width, 2);
  [pen.lineWidth, pen.lineJoin] = [4, "round"];
  chances.forEach(({ points, seat }, line) => {
    const colour = seat === null ? undefined : table.seats[seat]?.colour;
    pen.strokeStyle = colour ? computed("color", seatColour(colour)) : ink("accent");
    pen.setLineDash(DASHES[line % DASHES.length] ?? []);
    pen.beginPath();
    for (const [seq, value] of points)
      pen.lineTo(
        left + (width * (seq - first)) / (last - first),
        top + height * (1 - value / (most ?? 100)),
      );
    pen.stroke();
  });
}
