import type { ButtonHTMLAttributes } from "preact";
import type { Values } from "../protocol/types";
import { Icon, type IconName } from "./Icon";
import { useIsHinted } from "./learning/hint";
import { clearToast, toast } from "./Toast";

export interface TappableProps extends Omit<ButtonHTMLAttributes, "onClick" | "class" | "role"> {
  class?: string;
  /** Why it cannot be used now. It stays focusable, and a tap says this. */
  blocked?: string | false;
  /** The move that it makes, or those fields that it chooses. It is lit if a hint agrees. */
  move?: Values | Values[];
  onClick?: () => unknown;
}

/** A button with no look of its own: the base of cards, regions and squares. */
export function Tappable({ blocked, move, onClick, ...rest }: TappableProps) {
  const isHinted = useIsHinted([move ?? []].flat()) && !blocked;
  const tap = (event: Event) => {
    if (blocked) {
      event.preventDefault();
      toast(blocked);
    } else {
      clearToast();
      onClick?.();
    }
  };
  return (
    <button
      type="button"
      aria-disabled={blocked ? true : undefined}
      data-hinted={isHinted || undefined}
      onClick={tap}
      {...rest}
    />
  );
}

interface ButtonProps extends TappableProps {
  look?: "main" | "plain" | "quiet";
  icon?: IconName;
}

export function Button({ look = "plain", icon, children, ...rest }: ButtonProps) {
  return (
    <Tappable class={`button ${look}`} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </Tappable>
  );
}

export function IconButton({
  icon,
  label,
  children,
  ...rest
}: TappableProps & { icon: IconName; label: string }) {
  return (
    <Tappable class="icon-button" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
      {children}
    </Tappable>
  );
}
