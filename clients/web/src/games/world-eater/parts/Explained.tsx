import type { ComponentChildren } from "preact";
import { Tappable, type TappableProps } from "../../../kit/Button";
import { WithSheet } from "../../../kit/Sheet";

type ExplainedProps = Omit<TappableProps, "title"> & { title: string; details: ComponentChildren };

/** Something that opens its details on a tap. */
export function Explained({ title, details, ...button }: ExplainedProps) {
  return (
    <WithSheet
      title={title}
      opener={(open) => <Tappable aria-haspopup="dialog" {...button} onClick={open} />}
    >
      {details}
    </WithSheet>
  );
}
