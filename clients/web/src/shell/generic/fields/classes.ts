/** The keys whose values are true, separated by spaces. */
export const classes = (looks: Record<string, unknown>) =>
  Object.keys(looks)
    .filter((look) => looks[look])
    .join(" ");
