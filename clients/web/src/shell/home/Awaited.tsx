/** Marks a list that is on its way. For a moment it hides what follows, which the list will move. */
export function Awaited() {
  return <div class="awaited" hidden />;
}
