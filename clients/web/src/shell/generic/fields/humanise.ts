/** An id or a field's name as words: `word.old_oak` becomes "Old oak". */
export function humanise(id: string | number): string {
  if (typeof id === "number" || !/^[a-z][\w.-]*$/.test(id)) return String(id);
  const words = id.replace(/^[a-z_]+\.(?=[a-z])/, "").replace(/[._-]+/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The same for a field's name, which may be in any script. */
export function labelFor(name: string): string {
  const words = humanise(name).replace(/_/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
