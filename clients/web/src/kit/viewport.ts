/** Below this height, a screen with a field in use shows only what the writer needs. */
const SHORT_PX = 480;

/** Keep the page inside what the keyboard leaves. iOS covers the page rather than shrink it. */
export function followViewport(): void {
  const viewport = window.visualViewport;
  if (!viewport) return;
  const root = document.documentElement;

  const fit = () => {
    const pinched = viewport.scale > 1.01;
    if (pinched) return;
    root.style.setProperty("--viewport-height", `${viewport.height}px`);
    root.style.setProperty("--viewport-top", `${viewport.offsetTop}px`);
    root.toggleAttribute("data-short", viewport.height < SHORT_PX);
  };

  viewport.addEventListener("scroll", fit);
  viewport.addEventListener("resize", () => {
    fit();
    const focused = document.activeElement;
    if (focused?.matches("input, textarea")) focused.scrollIntoView({ block: "nearest" });
  });
  fit();
}
