interface Props {
  label: string;
  /** Each a title and its rule. */
  rules: readonly (readonly string[])[];
  credit: string;
}

/** The foot of a game's guide: all of its rules, folded away until they are asked for. */
export function FullRules({ label, rules, credit }: Props) {
  return (
    <details>
      <summary class="button">{label}</summary>
      {rules.map(([title, rule]) => (
        <section key={title}>
          <h3>{title}</h3>
          <p>{rule}</p>
        </section>
      ))}
      <p class="soft">{credit}</p>
    </details>
  );
}
