import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, IconButton } from "../../../kit/Button";
import { Confirm } from "../../../kit/Sheet";
import { MainAction } from "../../../kit/Stage";
import type { Values } from "../../../protocol/types";
import { text } from "../text";
import { useWorld } from "../world";

interface AnswerProps {
  type: string;
  values?: Values;
  /** Why it cannot be sent yet. */
  blocked?: string | false;
  look?: "main" | "plain";
  /** What would be given up. If there is anything, it asks first. */
  warnings?: string[];
  /** The sentence that leads into the warnings. */
  risk?: string;
  children: string;
}

/** A button that answers one of my offers. */
export function Answer({
  type,
  values,
  blocked,
  look = "main",
  warnings = [],
  risk = text.pass.warning,
  children,
}: AnswerProps) {
  const world = useWorld();
  // The question must not outlive its prompt, which a clock or an undo can take away.
  const [askedAt, setAskedAt] = useState<number>();
  const offer = world.offer(type);
  const send = () => offer && world.act(offer, values);
  const Control = look === "main" ? MainAction : Button;
  return (
    <>
      <Control
        key={world.prompt}
        blocked={blocked}
        move={{ ...values, type }}
        onClick={warnings.length ? () => setAskedAt(world.prompt) : send}
      >
        {children}
      </Control>
      {askedAt === world.prompt && (
        <Confirm
          title={text.pass.title}
          confirm={text.pass.confirm}
          onConfirm={send}
          onClose={() => setAskedAt(undefined)}
        >
          <p>{risk}</p>
          <ul class="ge-warnings">
            {warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </Confirm>
      )}
    </>
  );
}

export function Back({ onClick }: { onClick: () => unknown }) {
  return (
    <IconButton class="icon-button ge-back" icon="close" label={text.cancel} onClick={onClick} />
  );
}

/** What a choice will do, above the controls that adjust it. */
export function Order({
  title,
  detail,
  children,
}: {
  title: ComponentChildren;
  detail?: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <section class="ge-order" aria-label={text.order}>
      <div aria-live="polite">
        <b>{title}</b>
        <p>{detail}</p>
      </div>
      {children && <div class="ge-order-controls">{children}</div>}
    </section>
  );
}
