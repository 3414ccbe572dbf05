import { Tappable } from "../../../kit/Button";
import { known } from "../../../kit/context";
import { useDraft } from "../../../kit/drafts";
import { useHint } from "../../../kit/learning/hint";
import { ActionBar, Status } from "../../../kit/Stage";
import { Objective } from "../parts/Objective";
import { SoloRules } from "../parts/Solo";
import { text } from "../text";
import { Answer } from "../turns/controls";
import { useWorld } from "../world";

/** Keeping one of two secret objectives. */
export function Keep() {
  const { me, you, game, prompt, awaited, faces, idle } = useWorld();
  const [leaning, lean] = useDraft<string | null>("objective", prompt, null);
  useHint(({ objective }) => lean(String(objective)));
  const kept = you?.chosen ?? leaning;
  const ask = game.solo && me ? text.asPeople(me.name, text.keep.status) : text.keep.status;
  return (
    <div class="ge-keep" role="group" aria-label={text.keep.title}>
      <Status mine={prompt > 0}>{prompt ? ask : text.waiting(awaited, "keep")}</Status>
      {game.solo && <SoloRules />}
      <h2>{text.keep.title}</h2>
      <p class="soft">{text.keep.intro}</p>
      {me?.objectives.map((objective) => (
        <Tappable
          key={objective.id}
          aria-pressed={kept === objective.id}
          blocked={idle}
          onClick={() => lean(objective.id)}
        >
          <Objective objective={objective} />
        </Tappable>
      ))}
      {prompt > 0 && (
        <ActionBar>
          <Answer
            type="keep"
            values={{ objective: kept ?? undefined }}
            blocked={!kept && text.keep.first}
          >
            {text.keep.confirm(kept && known(faces.objectives[kept]).name)}
          </Answer>
        </ActionBar>
      )}
    </div>
  );
}
