import type { ButtonHTMLAttributes } from "preact";
import { Icon, type IconName } from "./Icon";
import { clearToast, toast } from "./Toast";

export interface TappableProps extends Omit<ButtonHTMLAttributes, "onClick" | "class" | "role"> {
  class?: string;
  /** Why it cannot be used now. It stays focusable, and a tap says this. */
  blocked?: string | false;
  onClick?: () => unknown;
}

/** A button with no look of its own: the base of cards, regions and squares. */
export function Tappable({ blocked, onClick, ...rest }: TappableProps) {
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
    <button type="button" aria-disabled={blocked ? true : undefined} onClick={tap} {...rest} />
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
