/** A number from 0 up to 1 that is always the same for a name, to vary a drawing by. */
export function scatter(name: string): number {
  let hash = 7;
  for (const letter of name) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x9e3779b1) >>> 1;
  return (hash % 997) / 997;
}
