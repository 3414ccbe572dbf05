import { Motif } from "../art/Motif";
import { PHASE_MOTIFS } from "../art/subjects";
import { text } from "../text";
import { useWorld } from "../world";

/** The age and phase, over a track of the age's phases. */
export function Heading() {
  const { age, ages, phase, solo } = useWorld().game;
  if (phase === "objectives" || phase === "over") return <>{text.phases[phase]}</>;
  const steps = Object.entries(PHASE_MOTIFS).filter(([step]) => step !== "attack" || !solo);
  return (
    <span class="ge-heading">
      {text.phases[phase]}{" "}
      <small>
        {text.ageOf(age, ages)}
        {steps.map(([step, motif]) => (
          <span key={step} class={step === phase ? "now" : undefined}>
            <Motif name={motif} />
          </span>
        ))}
      </small>
    </span>
  );
}
