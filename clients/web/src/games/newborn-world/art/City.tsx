type Roof = "gable" | "dome" | "spire" | "battlement";
type Building = [x: number, width: number, height: number, roof: Roof];

const GROUND = 214;

/** In the order that they are built. */
const BUILDINGS: Building[] = [
  [350, 20, 16, "gable"],
  [327, 19, 13, "gable"],
  [374, 22, 19, "gable"],
  [304, 20, 18, "dome"],
  [337, 17, 38, "spire"],
  [399, 20, 13, "gable"],
  [364, 28, 38, "dome"],
  [281, 20, 11, "gable"],
  [314, 18, 36, "battlement"],
  [421, 20, 15, "dome"],
  [396, 17, 40, "spire"],
  [260, 18, 8, "gable"],
  [351, 18, 64, "spire"],
  [290, 20, 31, "gable"],
  [415, 20, 30, "battlement"],
  [443, 18, 8, "gable"],
  [324, 22, 55, "dome"],
  [378, 17, 62, "battlement"],
  [270, 15, 27, "spire"],
  [437, 15, 28, "spire"],
  [302, 14, 52, "spire"],
];

const TALLEST_FIRST = [...BUILDINGS].sort((a, b) => b[2] - a[2]);

function roofPath([x, width, height, roof]: Building): string {
  const eaves = `M${x - 2} ${GROUND - height}`;
  const half = width / 2 + 2;
  const notch = (width + 4) / 5;
  return {
    gable: `${eaves}l${half} -11 ${half} 11Z`,
    spire: `${eaves}l${half} -24 ${half} 24Z`,
    dome: `${eaves}c0 -12 ${half - 2} -11 ${half} -19 2 8 ${half} 7 ${half} 19Z`,
    battlement: `${eaves}v-9${`h${notch}v4h${notch}v-4`.repeat(2)}h${notch}v9Z`,
  }[roof];
}

/** The First City: one hut at first, and two more buildings for each true story. */
export function City({ chapters }: { chapters: number }) {
  const built = BUILDINGS.slice(0, 1 + 2 * chapters);
  return (
    <g>
      {TALLEST_FIRST.filter((building) => built.includes(building)).map((building) => {
        const [x, width, height] = building;
        const isNew = built.indexOf(building) >= built.length - 2;
        return (
          <g key={x} class={isNew ? "building new" : "building"}>
            <path
              class={height > 25 ? "wall far" : "wall"}
              d={`M${x} ${GROUND - height}h${width}V240H${x}Z`}
            />
            <path class="roof" d={roofPath(building)} />
            <path
              class="window"
              d={`M${x + width / 2 - 2.5} ${GROUND - height + 12}v-5a2.5 2.5 0 0 1 5 0v5Z`}
            />
          </g>
        );
      })}
    </g>
  );
}
