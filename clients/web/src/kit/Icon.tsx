const PATHS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  list: "M9 7h11M9 12h11M9 17h11M4 7h1M4 12h1M4 17h1",
  close: "M6 6l12 12M18 6 6 18",
  check: "m5 12.5 4.5 4.5L19 7.5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  up: "M12 19V5m-6 6 6-6 6 6",
  next: "m9 5 7 7-7 7",
  back: "m15 5-7 7 7 7",
  swap: "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4",
  help: "M12 2.5a9.5 9.5 0 1 0 0 19 9.5 9.5 0 0 0 0-19ZM9.3 9.5c0-3.5 5.4-3.5 5.4 0 0 2-2.7 2-2.7 4M12 16.8v.2",
  bulb: "M9 17v-2.3a6 6 0 1 1 6 0V17ZM10 20.5h4",
  feed: "M4 4h16v12h-9l-5 4v-4H4ZM8 8.5h8M8 12h5",
  book: "M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5v13",
  star: "m12 3 2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1L7.6 14 3 9.6l6.3-.8Z",
  copy: "M9 9h11v11H9ZM5 15H4V4h11v1",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0ZM12 9.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4Z",
  play: "M8 5l11 7-11 7Z",
  pause: "M7.5 6h2v12h-2ZM14.5 6h2v12h-2Z",
  stepBack: "M6 6v12M18 6l-8 6 8 6Z",
  stepForward: "M18 6v12M6 6l8 6-8 6Z",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  more: "M4.5 11.5h1v1h-1ZM11.5 11.5h1v1h-1ZM18.5 11.5h1v1h-1Z",
  fork: "M7 21V4M4 7l3-3 3 3M7 18c0-6 10-3 10-10M14 10l3-3 3 3",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  tv: "M3 5h18v12H3ZM8 21h8",
  download: "M12 4v11m-4-4 4 4 4-4M5 20h14",
  upload: "M12 15V4M8 8l4-4 4 4M5 20h14",
  print: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7Z",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14M10 11v6M14 11v6",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  clock: "M12 5a8 8 0 1 0 0 16 8 8 0 0 0 0-16ZM12 9v4l2.5 2M9.5 2h5",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5Z",
  bot: "M5 8h14v11H5ZM12 8V4M9.5 12.5v2M14.5 12.5v2M2 12v3M22 12v3",
  lock: "M5 11h14v10H5ZM8 11V7a4 4 0 0 1 8 0v4",
  unlock: "M5 11h14v10H5ZM8 11V7a4 4 0 0 1 7.7-1.5",
  crown: "M5 19 3 7l5.5 4L12 5l3.5 6L21 7l-2 12Z",
  mute: "M3 9h4l5-4v14l-5-4H3ZM16 9.5l5 5M21 9.5l-5 5",
  voice: "M3 9h4l5-4v14l-5-4H3ZM16 9c1.5 1.5 1.5 4.5 0 6M19 6.5c3 3 3 8 0 11",
  phone: "M7 2.5h10v19H7ZM11 18h2",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM4.5 21c0-7.5 15-7.5 15 0",
  leave: "M13 4H5v16h8M10 12h11m-4-4 4 4-4 4",
  down: "M12 5v14m-6-6 6 6 6-6",
  games: "M4 4h6v6H4ZM14 4h6v6h-6ZM4 14h6v6H4ZM14 14h6v6h-6Z",
  home: "m3 11 9-8 9 8M6 9v11h12V9",
};

export type IconName = keyof typeof PATHS;

/** A line drawing in the colour of the text. Whatever holds it must say what it means. */
export function Glyph({
  path,
  box = 24,
  class: look = "icon",
}: {
  path: string;
  box?: number;
  class?: string;
}) {
  return (
    <svg class={`glyph ${look}`} viewBox={`0 0 ${box} ${box}`} aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

export function Icon({ name }: { name: IconName }) {
  return <Glyph path={PATHS[name]} />;
}
