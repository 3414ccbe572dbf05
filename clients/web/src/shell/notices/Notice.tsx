import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "../../kit/Icon";
import { useSettling } from "../../kit/input/useSettling";

interface NoticeProps {
  icon: IconName;
  /** It wants an answer from this viewer. */
  isCalling?: boolean;
  /** A further class. */
  look?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ icon, isCalling, look = "", actions, children }: NoticeProps) {
  const isSettling = useSettling();
  return (
    <div class={`notice ${isCalling ? "calling" : look}`}>
      <div class="notice-words">
        <Icon name={icon} />
        <div class="grow">{children}</div>
      </div>
      <fieldset class="notice-actions" disabled={isSettling}>
        {actions}
      </fieldset>
    </div>
  );
}
